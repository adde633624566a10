"""Ranges of frames, and set arithmetic on them."""

from collections.abc import Iterable
from typing import NamedTuple


class Slot(NamedTuple):
    """Frames `start` up to but not including `end`, counted from 0."""

    start: int
    end: int


def merge(slots: Iterable[Slot]) -> list[Slot]:
    """The same frames as sorted slots that neither overlap nor touch."""
    merged: list[Slot] = []
    for start, end in sorted(slots):
        if merged and start <= merged[-1].end:
            merged[-1] = Slot(merged[-1].start, max(merged[-1].end, end))
        elif start < end:
            merged.append(Slot(start, end))
    return merged


def intersect(a: Iterable[Slot], b: Iterable[Slot]) -> list[Slot]:
    """The frames that are in both, merged."""
    left, right = merge(a), merge(b)
    common: list[Slot] = []
    i = j = 0
    while i < len(left) and j < len(right):
        start, end = max(left[i].start, right[j].start), min(left[i].end, right[j].end)
        if start < end:
            common.append(Slot(start, end))
        if left[i].end < right[j].end:
            i += 1
        else:
            j += 1
    return common


def subtract(a: Iterable[Slot], b: Iterable[Slot]) -> list[Slot]:
    """The frames that are in `a` and not in `b`, merged."""
    left = merge(a)
    edges = [0, *(edge for slot in merge(b) for edge in slot), left[-1].end if left else 0]
    return intersect(left, map(Slot, edges[::2], edges[1::2]))


def length(slots: Iterable[Slot]) -> int:
    """How many frames the slots cover. A frame in several slots counts once."""
    return sum(end - start for start, end in merge(slots))
