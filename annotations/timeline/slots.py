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
