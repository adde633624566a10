"""What a person has said, in terms of tracks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine import boxes
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.types import Answer, Floats, PredictedSlot, Statement

PIN_SECONDS = 0.6  # between a frame that was pointed at and the sample that it is matched in


class RangeClaim(NamedTuple):
    """The character at this place in the cast is, or is not, there for most of these frames."""

    place: int
    frames: Slot
    present: bool


class TrackClaim(NamedTuple):
    """This track is the character at this place, or NOBODY."""

    track: int
    place: int


Claim = RangeClaim | TrackClaim


@dataclass(frozen=True)
class Hint:
    """There is a new face of this character, from somewhere else, so look for them again."""

    place: int


def track_at(analysis: Analysis, frame: int, box: Floats) -> int | None:
    """The track whose face or body is in that box, which is in shares of the picture."""
    seen, times = analysis.sightings, analysis.clock.edges
    wait = abs(times[seen["frame"]] - times[frame])
    same_shot = analysis.shots[analysis.owners] == np.searchsorted(analysis.cuts, frame, "right")
    rows = np.flatnonzero(same_shot & (wait < PIN_SECONDS))
    overlaps = np.maximum(*(boxes.overlap(seen[part][rows], box[None])[:, 0] for part in ("face", "body")))
    if not (near := overlaps > 0.3).any():
        return None
    return int(analysis.owners[rows[near][(overlaps - wait[rows] / 4)[near].argmax()]])


def cover(spans: np.ndarray, ranges: np.ndarray) -> Floats:
    """Ranges x tracks: the share of each range that each track spans."""
    shared = np.minimum(spans[:, 1], ranges[:, 1:]) - np.maximum(spans[:, 0], ranges[:, :1])
    return np.asarray(shared.clip(0) / np.diff(ranges), np.float32)


def answers_about(who: int, statements: Sequence[Statement]) -> list[Answer]:
    return [one for one in statements if isinstance(one, Answer) and one.character == who]


def honour(slots: list[PredictedSlot], answers: Sequence[Answer]) -> list[PredictedSlot]:
    """One character's slots, changed only where they still go against an answer."""
    slots = list(slots)
    for _, (start, end), present in answers:
        rows = slice(
            bisect_right(slots, start, key=attrgetter("end")),
            bisect_left(slots, end, key=attrgetter("start")),
        )
        near = slots[rows]
        covered = sum(min(slot.end, end) - max(slot.start, start) for slot in near)
        if (covered > (end - start) / 2) != present:
            before = [slot._replace(end=start) for slot in near if slot.start < start]
            after = [slot._replace(start=end) for slot in near if slot.end > end]
            slots[rows] = [*before, *([PredictedSlot(start, end, 1.0, "context")] if present else []), *after]
    return slots
