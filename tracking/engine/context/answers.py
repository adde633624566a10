"""What a person has said about the video, as constraints on naming and on the slots."""

from collections.abc import Callable, Sequence

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine import boxes
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.namer import Constraints, Naming
from tracking.engine.context.naming.presence import track_spans
from tracking.engine.task import Task
from tracking.engine.types import Answer, PredictedSlot

PIN_SECONDS = 0.6  # between a labelled frame and the sample that it is matched in


def constraints_of(task: Task, analysis: Analysis, name: Callable[[Constraints], Naming]) -> Constraints:
    """Faces labelled in the video pin their tracks. A yes pins the likeliest track, found with `name`."""
    constraints = Constraints(_pinned(task, analysis))
    if not task.answers:
        return constraints
    places = {character: place for place, character in enumerate(task.cast)}
    spans = track_spans(analysis)
    answers = [answer for answer in task.answers if answer.character in places]
    for answer in answers:
        if not answer.present:
            within = _shared_frames(spans, answer.frames) > (spans[:, 1] - spans[:, 0]) / 2
            constraints.banned.update(
                (track, places[answer.character]) for track in np.flatnonzero(within).tolist()
            )
    if agreed := [answer for answer in answers if answer.present]:
        chances = name(constraints).chances
        for answer in agreed:
            place = places[answer.character]
            fit = _shared_frames(spans, answer.frames) * (chances[:, place] + 1e-6)
            fit[[track for track, other in constraints.named.items() if other != place]] = 0
            fit[[track for track, other in constraints.banned if other == place]] = 0
            # The character may be there undetected, so a track that is surely someone else's is left alone.
            fit[np.delete(chances, place, 1).sum(1) > 0.9] = 0
            if fit.any():
                constraints.named[int(fit.argmax())] = place
    return constraints


def honour(slots: list[PredictedSlot], answers: Sequence[Answer]) -> list[PredictedSlot]:
    """One character's slots, changed only where they still go against an answer."""
    for answer in answers:
        start, end = answer.frames
        covered = sum(max(min(slot.end, end) - max(slot.start, start), 0) for slot in slots)
        if (covered > (end - start) / 2) != answer.present:
            before = [slot._replace(end=min(slot.end, start)) for slot in slots if slot.start < start]
            after = [slot._replace(start=max(slot.start, end)) for slot in slots if slot.end > end]
            slots = [
                *before,
                *([PredictedSlot(start, end, 1.0, "context")] if answer.present else []),
                *after,
            ]
    return slots


def _shared_frames(spans: np.ndarray, frames: Slot) -> np.ndarray:
    return np.asarray((np.minimum(spans[:, 1], frames.end) - np.maximum(spans[:, 0], frames.start)).clip(0))


def _pinned(task: Task, analysis: Analysis) -> dict[int, int]:
    seen, times = analysis.sightings, analysis.clock.edges
    size = np.array([task.video.width, task.video.height] * 2, np.float32)
    pins = {}
    for place, pictures in enumerate(task.cast.values()):
        for frame, box in filter(None, (picture.seen_at for picture in pictures)):
            wait = abs(times[seen["frame"]] - times[frame])
            same_shot = analysis.shots[analysis.owners] == np.searchsorted(analysis.cuts, frame, "right")
            rows = np.flatnonzero(same_shot & (wait < PIN_SECONDS))
            overlaps = boxes.overlap(seen["face"][rows] * size, np.array([box], np.float32))[:, 0]
            if (overlaps > 0.3).any():
                pins[int(analysis.owners[rows[(overlaps - wait[rows] * (overlaps > 0.3) / 4).argmax()]])] = (
                    place
                )
    return pins
