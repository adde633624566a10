"""Where two timelines differ, and in what way. Each wrong frame of a character is in one disagreement."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, intersect, merge, subtract

EDGE_SECONDS = 0.5


class Kind(StrEnum):
    MISSED = "missed"
    EXTRA = "extra"
    WRONG_CHARACTER = "wrong_character"
    EDGE = "edge"


class Disagreement(NamedTuple):
    kind: Kind
    start: int
    end: int
    seconds: float
    true: int | None
    """Who is there and was not predicted."""
    predicted: int | None
    """Who was predicted and is not there."""


Pair = tuple[int | None, int | None]
"""A disagreement's `true` and `predicted`."""


def disagreements(
    truth: Mapping[int, Sequence[Slot]],
    predicted: Mapping[int, Sequence[Slot]],
    clock: FrameClock,
    within: Sequence[Slot] | None = None,
) -> list[Disagreement]:
    """The longest first. With `within`, only those frames count."""
    times = clock.edges.tolist()
    counted = [Slot(0, clock.frames)] if within is None else within
    cut_off = {edge for slot in merge(counted) for edge in slot} - {0, clock.frames}
    found: list[tuple[Kind, Slot, Pair]] = []
    others: list[tuple[Slot, Pair]] = []
    for who in sorted({*truth, *predicted}):
        true, said = (intersect(lanes.get(who, ()), counted) for lanes in (truth, predicted))
        agreed = {edge for slot in intersect(true, said) for edge in slot}
        sides: dict[Pair, list[Slot]] = {(who, None): subtract(true, said), (None, who): subtract(said, true)}
        for pair, slots in sides.items():
            for slot in slots:
                # With agreed time on both sides it is a hole or a bridge, however short. Where the
                # frames that count end, it may well go on.
                overhangs = (slot.start in agreed) != (slot.end in agreed) and cut_off.isdisjoint(slot)
                if overhangs and round(times[slot.end] - times[slot.start], 6) <= EDGE_SECONDS:
                    found.append((Kind.EDGE, slot, pair))
                else:
                    others.append((slot, pair))
    found += _paired(others)
    listed = (
        Disagreement(kind, start, end, round(times[end] - times[start], 6), *pair)
        for kind, (start, end), pair in found
    )
    return sorted(listed, key=lambda one: (-one.seconds, one.start))


def _paired(spans: Sequence[tuple[Slot, Pair]]) -> Iterator[tuple[Kind, Slot, Pair]]:
    """Someone missed while someone else is extra is one mistake: the wrong character."""
    frames: dict[Pair, list[Slot]] = defaultdict(list)
    since: dict[Pair, int] = {}

    def close(pair: Pair, frame: int) -> None:
        frames[pair].append(Slot(since.pop(pair), frame))

    def admit(lone: Pair, frame: int) -> None:
        side = lone.index(None)
        if partner := next((other for other in since if other[1 - side] is None), None):
            close(partner, frame)
            lone = (lone[0], partner[1]) if side else (partner[0], lone[1])
        since[lone] = frame

    events = [(edge, edge == slot.start, lone) for slot, lone in spans for edge in slot]
    for frame, starts, lone in sorted(events, key=lambda event: event[:2]):
        if starts:
            admit(lone, frame)
            continue
        side = 1 - lone.index(None)
        pair = next(other for other in since if other[side] == lone[side])
        close(pair, frame)
        if pair != lone:
            admit((pair[0], None) if side else (None, pair[1]), frame)

    for pair, slots in frames.items():
        kind = Kind.EXTRA if pair[0] is None else Kind.MISSED if pair[1] is None else Kind.WRONG_CHARACTER
        yield from ((kind, slot, pair) for slot in merge(slots))


def totals(found: Sequence[Disagreement]) -> list[dict[str, object]]:
    """How many there are of each kind, and how long they last together."""
    seconds = {kind: [one.seconds for one in found if one.kind == kind] for kind in Kind}
    return [{"kind": kind, "count": len(own), "seconds": round(sum(own), 3)} for kind, own in seconds.items()]
