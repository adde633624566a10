"""A video's cuts: found by analysis, and corrected by people. A cut is the first frame of a shot."""

from collections.abc import Collection, Sequence

from django.db import transaction

from annotations.models import Cuts, Video


def cuts_of(video: Video) -> Cuts:
    return Cuts.objects.filter(video=video).first() or Cuts(video=video)


@transaction.atomic
def record_detected(video: Video, detected: Sequence[int], until: int | None = None) -> None:
    """`until` is the frame at which the analysis stands, if it is still going on."""
    cuts = cuts_of(video)
    cuts.detected, cuts.detected_until = sorted(cuts.unsettled(detected)), until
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
