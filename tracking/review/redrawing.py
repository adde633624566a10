"""Changing which frames a lane holds, while its slots keep their ids, notes and tags."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter, itemgetter
from uuid import UUID, uuid4

from annotations.contents import slot_rows
from annotations.models import TimelineSlot
from annotations.timeline.changes import Record
from annotations.timeline.slots import Slot, subtract


def frames_of(slots: Iterable[Record]) -> list[Slot]:
    return [Slot(slot["start"], slot["end"]) for slot in slots]


def parts_in(slot: Slot, frames: Sequence[Slot]) -> Iterator[Slot]:
    """As `intersect`, but quick where `frames` are many. They must be merged."""
    for place in range(bisect_right(frames, slot.start, key=attrgetter("end")), len(frames)):
        if frames[place].start >= slot.end:
            break
        yield Slot(max(slot.start, frames[place].start), min(slot.end, frames[place].end))


def clipped(slots: Iterable[Record], frames: Sequence[Slot]) -> Iterator[Record]:
    """The slots' parts inside `frames`, which are merged. Each slot's first part keeps its id."""
    for slot in slots:
        for number, part in enumerate(parts_in(Slot(slot["start"], slot["end"]), frames)):
            yield slot | part._asdict() | ({"id": str(uuid4())} if number else {})


def redrawn(
    slots: Sequence[Record], character: int, wanted: Sequence[Slot], sealed: Collection[str]
) -> list[Record]:
    """One lane's slots, made to cover `wanted`. New frames join their neighbours, unless `sealed`."""
    blank = {"character": character, "note": "", "tags": []}
    fresh = [blank | {"id": str(uuid4()), **part._asdict()} for part in subtract(wanted, frames_of(slots))]
    seams = {edge for part in frames_of(fresh) for edge in part}
    lane: list[Record] = []
    for slot in sorted([*clipped(slots, wanted), *fresh], key=itemgetter("start")):
        touches = lane and lane[-1]["end"] == slot["start"] and slot["start"] in seams
        if touches and all(_is_plain(each, sealed) for each in (lane[-1], slot)):
            lane[-1] = lane[-1] | {"end": slot["end"]}
        else:
            lane.append(slot)
    return lane


def replacing(old: Iterable[Record], new: Sequence[Record]) -> tuple[list[TimelineSlot], list[UUID]]:
    """What an edit must put, and delete."""
    known = {slot["id"]: slot for slot in old}
    gone = known.keys() - {slot["id"] for slot in new}
    return slot_rows(slot for slot in new if slot != known.get(slot["id"])), list(map(UUID, gone))


def _is_plain(slot: Record, sealed: Collection[str]) -> bool:
    return not (slot["id"] in sealed or slot["note"] or slot["tags"])
