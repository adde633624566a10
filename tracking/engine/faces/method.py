"""The paper's baseline: a character is on screen only while their face is recognised."""

from tracking.engine.models.choice import describe
from tracking.engine.models.table import MTCNN
from tracking.engine.task import Task
from tracking.engine.types import Result
from tracking.engine.victer.detection import detect_faces
from tracking.engine.victer.recognition import recognise
from tracking.engine.victer.slots import to_slots


def track(task: Task) -> Result:
    with task.stage("Finding faces", 1) as progress:
        found = detect_faces(task, progress)
        faces = recognise(task, found)
    return Result(
        {who: to_slots(task, who, faces.frames[faces.labels == who], faces) for who in task.cast},
        {"face_detector": MTCNN.name, **describe(task.toolkit.choice, "face_embedder")},
        notes=[] if found else ["No faces were found in this video."],
    )
