"""Making a finished correction the video's ground truth."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from annotations.contents import records, slot_rows, stretch_rows, stretches_of
from annotations.editing import Draft, apply_edit
from annotations.models import Timeline, User
from annotations.timeline.changes import Record
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, intersect, merge, subtract
from tracking.review.redrawing import clipped, replacing
from tracking.runs import looked_for


class Promotion(NamedTuple):
    version: int
    earlier: Timeline | None


@transaction.atomic
def promote(correction: Timeline, author: User | None) -> Promotion:
    """Replaces the ground truth where the correction is done, or everywhere if nothing is marked done.

    A character with no slot in the correction keeps theirs. What the ground truth held is kept whole, as a
    timeline of its own: in the history alone it would no longer count as independent of the run.
    """
    video = correction.video
    assert video.truth
    truth = Timeline.objects.select_for_update().get(pk=video.truth.pk)
    earlier = _keep(truth, author)
    ours, theirs, whole = correction.coverage(), truth.coverage(), [Slot(0, video.frames or 0)]
    done = ours.done or whole

    corrected = records(correction.slots.all())
    old = records(truth.slots.filter(character__in={slot["character"] for slot in corrected}))
    put, delete = replacing(old, [*clipped(old, subtract(whole, done)), *_copies(clipped(corrected, done))])
    # Done is said of the whole cast, and an empty lane that nobody has looked at must not pass for absence.
    known = looked_for(correction) | {slot["character"] for slot in corrected}
    vouched = ours.done or ([] if video.cast.exclude(pk__in=known).exists() else whole)
    unsure = merge(subtract(theirs.unsure, vouched) + intersect(ours.unsure, done))
    stretches = stretches_of(Coverage(theirs.frames, merge(theirs.done + vouched), unsure))
    delete += truth.stretches.values_list("key", flat=True)
    source = correction.source or correction
    draft = Draft(
        f"Promote correction {correction.pk}",
        put,
        stretches,
        delete,
        blind=False,
        source=source,
        made_by=correction.made_by,
    )
    version = apply_edit(truth, author, draft)

    record = (
        f"Version {version} was promoted on {timezone.now():%Y-%m-%d} from version {correction.version} "
        f"of correction {correction.pk}. {correction.provenance}"
    )
    truth.provenance = f"{truth.provenance}\n{record}".strip()
    truth.save(update_fields=["provenance"])
    return Promotion(version, earlier)


def _keep(truth: Timeline, author: User | None) -> Timeline | None:
    slots, stretches = records(truth.slots.all()), records(truth.stretches.all())
    if not slots and not stretches:
        return None
    earlier = Timeline.objects.create(
        video=truth.video,
        kind=Timeline.Kind.EARLIER,
        from_prediction=truth.from_prediction,
        provenance=f"{truth.provenance}\nThe ground truth at version {truth.version}.".strip(),
    )
    blind = not truth.edits.filter(blind=False).exists()
    apply_edit(
        earlier,
        author,
        Draft(
            "Keep the ground truth",
            slot_rows(slots),
            stretch_rows(stretches),
            blind=blind,
            made_by=truth.made_by,
        ),
    )
    return earlier


def _copies(rows: Iterable[Record]) -> list[Record]:
    return [row | {"id": str(uuid4())} for row in rows]
