"""From analysed frames to slots."""

import numpy as np

from annotations.timeline.slots import Slot, merge
from tracking.engine.arrays import Arrays
from tracking.engine.task import Task
from tracking.engine.types import Ints, PredictedSlot


def to_slots(task: Task, character: int, frames: Ints, faces: Arrays) -> list[PredictedSlot]:
    """Each analysed frame stands for the `stride` frames that it begins.

    A slot's confidence is its best face's similarity, or where it has none, the character's lowest.
    """
    stride, last = task.settings.stride, task.video.clock.frames
    own = faces["labels"] == character
    face_frames, confidences = faces["frames"][own], faces["confidences"][own]
    slots = []
    for start, end in merge(Slot(frame, min(frame + stride, last)) for frame in frames.tolist()):
        within = confidences[slice(*np.searchsorted(face_frames, [start, end]))]
        confidence = within.max() if len(within) else confidences.min()
        slots.append(
            PredictedSlot(start, end, round(float(confidence), 3), "face" if len(within) else "track")
        )
    return slots
