"""The paper's baseline: a character is on screen only while their face is recognised."""

from tracking.engine import arrays
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.recognition.naming import name_faces
from tracking.engine.recognition.report import STRANGER
from tracking.engine.recognition.slots import to_slots
from tracking.engine.task import Task
from tracking.engine.types import Result


def track(task: Task) -> Result:
    faces, result = name_faces(task)
    faces = arrays.take(faces, faces["labels"] != STRANGER)
    frames, labels = faces["frames"], faces["labels"]
    result.slots = {who: to_slots(task, who, frames[labels == who], faces) for who in task.cast}
    rows = {"track": labels, "frame": frames, "character": labels, "face": faces["boxes"]}
    result.tracks = BoxTracks.of(rows, task.settings.stride, task.size)
    return result
