"""Writing a timeline's rows, at a speed that suits a film's worth of them."""

import json
from collections.abc import Sequence, Set
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from annotations.contents import records
from annotations.models import Stretch, Timeline, TimelineSlot
from annotations.timeline.changes import Record

# SQLite takes 32,766 values in one query.
_BATCH = 30_000


class NewSlot(NamedTuple):
    """Stands in for an unsaved TimelineSlot, at a small part of its cost."""

    key: UUID
    character_id: int
    start: int
    end: int
    note: str = ""
    tags: Sequence[str] = ()
    confidence: float | None = None
    evidence: str | None = None


def take_all(rows: QuerySet[TimelineSlot] | QuerySet[Stretch]) -> list[Record]:
    """Deletes the rows, and returns them."""
    if taken := records(rows.order_by()):
        rows.delete()
    return taken


def take_out(rows: QuerySet[TimelineSlot] | QuerySet[Stretch], keys: Set[UUID]) -> list[Record]:
    """The same, for those that have these keys."""
    wanted = list(keys if len(keys) <= _BATCH else keys & set(rows.values_list("key", flat=True)))
    batches = (wanted[first : first + _BATCH] for first in range(0, len(wanted), _BATCH))
    return [record for batch in batches for record in take_all(rows.filter(key__in=batch))]


def put_slots(timeline: Timeline, slots: Sequence[TimelineSlot | NewSlot]) -> list[Record]:
    """In SQL, since `bulk_create` spends most of its time preparing each value."""
    quoted = connection.ops.quote_name
    columns = ("timeline_id", *NewSlot._fields)
    values = [
        (
            *(timeline.pk, slot.key.hex, slot.character_id, slot.start, slot.end, slot.note),
            *(json.dumps(slot.tags) if slot.tags else "[]", slot.confidence, slot.evidence),
        )
        for slot in slots
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quoted(TimelineSlot._meta.db_table)} ({', '.join(map(quoted, columns))}) "
            f"VALUES ({', '.join(['%s'] * len(columns))})",
            values,
        )
    return [
        {
            "id": str(slot.key),
            "character": slot.character_id,
            "start": slot.start,
            "end": slot.end,
            "note": slot.note,
            "tags": list(slot.tags),
        }
        for slot in slots
    ]


def put_stretches(timeline: Timeline, stretches: Sequence[Stretch]) -> list[Record]:
    for stretch in stretches:
        stretch.timeline = timeline
    Stretch.objects.bulk_create(stretches)
    return [
        {"id": str(each.key), "state": each.state, "start": each.start, "end": each.end} for each in stretches
    ]
