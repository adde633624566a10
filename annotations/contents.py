"""A timeline's rows as the plain records that the API and the history hold, and back."""

import json
from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotations.models import Stretch, TimelineSlot
from annotations.timeline.changes import Record
from annotations.timeline.coverage import Coverage

SLOT_FIELDS = ("character", "start", "end", "note", "tags")
STRETCH_FIELDS = ("state", "start", "end")


def records(rows: QuerySet[TimelineSlot] | QuerySet[Stretch], *more: str) -> list[Record]:
    """Makes no model objects, which would take most of the time that a film's timeline takes to open."""
    fields = ("id", *(SLOT_FIELDS if rows.model is TimelineSlot else STRETCH_FIELDS), *more)
    # As text, since making each UUID and decoding each empty list would take most of what is left.
    as_text = {"id": Cast("key", TextField()), "tags": Cast("tags", TextField())}
    columns = (as_text.get(field, field) for field in fields)
    found = [dict(zip(fields, values, strict=True)) for values in rows.values_list(*columns)]
    for record in found:
        record["id"] = _hyphenated(record["id"])
        if "tags" in record:
            record["tags"] = [] if record["tags"] == "[]" else json.loads(record["tags"])
    return found


def _hyphenated(key: str) -> str:
    """PostgreSQL spells a UUID with its hyphens, and SQLite without."""
    return key if "-" in key else f"{key[:8]}-{key[8:12]}-{key[12:16]}-{key[16:20]}-{key[20:]}"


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
