"""A video's cuts: found by analysis, and corrected by people. A cut is the first frame of a shot."""

from collections.abc import Collection, Sequence

from django.db import transaction

from annotations.models import Cuts, Video

# A cut that is found this near to a corrected one is the same cut.
SAME_CUT_FRAMES = 2


def cuts_of(video: Video) -> Cuts:
    return Cuts.objects.filter(video=video).first() or Cuts(video=video)


def corrected_cuts(video: Video) -> list[int] | None:
    """All cuts, or None if nobody has changed any."""
    cuts = cuts_of(video)
    return cuts.frames if cuts.added or cuts.removed else None


@transaction.atomic
def record_detected(video: Video, detected: Sequence[int]) -> None:
    cuts = cuts_of(video)
    near = range(-SAME_CUT_FRAMES, SAME_CUT_FRAMES + 1)
    settled = {frame + by for frame in cuts.added + cuts.removed for by in near} - set(cuts.detected)
    cuts.detected = sorted({int(frame) for frame in detected} - settled)
    cuts.version += 1
    cuts.save()


def correct_cuts(video: Video, add: Collection[int], remove: Collection[int]) -> tuple[list[int], list[int]]:
    """Returns the cuts that went, and those that came. Call it inside an edit's transaction."""
    if not add and not remove:
        return [], []
    cuts = cuts_of(video)
    present = set(cuts.frames)
    gone, come = present & set(remove) - set(add), set(add) - present
    cuts.added = sorted(set(cuts.added) - gone | come - set(cuts.detected))
    cuts.removed = sorted(set(cuts.removed) - come | gone & set(cuts.detected))
    cuts.version += 1
    cuts.save()
    return sorted(gone), sorted(come)
