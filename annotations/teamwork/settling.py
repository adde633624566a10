"""Making one timeline of several annotators'."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from django.db import transaction

from annotations.contents import records, stretches_of
from annotations.editing import Draft, apply_edit
from annotations.errors import UserError
from annotations.models import Edit, Timeline, TimelineSlot, User
from annotations.teamwork.secrecy import open_annotations
from annotations.timeline.agreement import majority, pooled_coverage
from annotations.timeline.changes import Record
from annotations.timeline.slots import Slot


def check_all_submitted(truth: Timeline) -> None:
    if late := open_annotations().filter(video=truth.video).first():
        raise UserError(f"{late.annotator} has yet to submit. Wait, or take that assignment back.")


@transaction.atomic
def settle(truth: Timeline, author: User) -> int:
    """Replaces the ground truth with what most annotators marked, as one edit whose version it returns."""
    annotations = list(truth.video.timelines.filter(kind=Timeline.Kind.ANNOTATION))
    if truth.kind != Timeline.Kind.TRUTH or not annotations:
        raise UserError("Only the ground truth of a video that was marked independently can be settled.")
    check_all_submitted(truth)
    return settle_from(truth, author, annotations, "Take what most annotators marked")


def settle_from(target: Timeline, author: User | None, sources: Sequence[Timeline], label: str) -> int:
    """What the sources owe to a prediction, the target then owes too."""
    coverages, lanes = [each.coverage() for each in sources], [each.lanes() for each in sources]
    remarks: dict[int, list[Record]] = defaultdict(list)
    for slot in records(TimelineSlot.objects.filter(timeline__in=sources)):
        if slot["note"] or slot["tags"]:
            remarks[slot["character"]].append(slot)
    put = []
    for character in sorted({character for each in lanes for character in each}):
        votes = [(own.get(character, []), each.counted) for own, each in zip(lanes, coverages, strict=True)]
        put += _with_remarks(character, majority(votes), remarks[character])

    edits = Edit.objects.filter(timeline__in=sources)
    copied = edits.exclude(source=None).first()
    if any(each.from_prediction for each in sources):
        Timeline.objects.filter(pk=target.pk).update(from_prediction=True)
    draft = Draft(
        label,
        put,
        stretches_of(pooled_coverage(coverages)),
        [key for rows in (target.slots, target.stretches) for key in rows.values_list("key", flat=True)],
        blind=not edits.filter(blind=False).exists(),
        source=copied.source if copied else None,
        made_by=reduce(Timeline.MadeBy.mixed_with, (each.made_by for each in sources)),
    )
    return apply_edit(target, author, draft)


def _with_remarks(character: int, slots: list[Slot], remarks: list[Record]) -> list[TimelineSlot]:
    """Each slot takes the notes and tags of those that it overlaps."""
    ends = [slot.end for slot in slots]
    found: list[list[Record]] = [[] for _ in slots]
    for remark in remarks:
        place = bisect_right(ends, remark["start"])
        while place < len(slots) and slots[place].start < remark["end"]:
            found[place].append(remark)
            place += 1
    return [
        TimelineSlot(
            character_id=character,
            start=start,
            end=end,
            note="; ".join(dict.fromkeys(each["note"] for each in own if each["note"])),
            tags=list(dict.fromkeys(tag for each in own for tag in each["tags"])),
        )
        for (start, end), own in zip(slots, found, strict=True)
    ]
