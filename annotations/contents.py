"""A timeline's rows as the plain records that the API and the history hold, and back."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from annotations.models import Stretch, TimelineSlot
from annotations.timeline.changes import Record
from annotations.timeline.coverage import Coverage

SLOT_FIELDS = ("character", "start", "end", "note", "tags")
STRETCH_FIELDS = ("state", "start", "end")


def records(rows: QuerySet[TimelineSlot] | QuerySet[Stretch], *more: str) -> list[Record]:
    """Makes no model objects, which would take most of the time that a film's timeline takes to open."""
    fields = (*(SLOT_FIELDS if rows.model is TimelineSlot else STRETCH_FIELDS), *more)
    return [
        {"id": str(key), **dict(zip(fields, values, strict=True))}
        for key, *values in rows.values_list("key", *fields)
    ]


def slot_rows(slots: Iterable[Record]) -> list[TimelineSlot]:
    return [
        TimelineSlot(
            key=UUID(slot["id"]),
            character_id=slot["character"],
            **{field: slot[field] for field in SLOT_FIELDS[1:]},
        )
        for slot in slots
    ]


def stretch_rows(stretches: Iterable[Record]) -> list[Stretch]:
    return [
        Stretch(key=UUID(stretch["id"]), **{field: stretch[field] for field in STRETCH_FIELDS})
        for stretch in stretches
    ]


def stretches_of(coverage: Coverage) -> list[Stretch]:
    states = {Stretch.State.DONE: coverage.done, Stretch.State.UNSURE: coverage.unsure}
    return [Stretch(state=state, start=start, end=end) for state in states for start, end in states[state]]
