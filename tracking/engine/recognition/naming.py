"""The face recognition that `victer` and `faces` share: from a video to named faces."""

import numpy as np

from tracking.engine import arrays
from tracking.engine.arrays import Arrays
from tracking.engine.models.choice import describe
from tracking.engine.models.table import MTCNN
from tracking.engine.recognition import recogniser
from tracking.engine.recognition.detection import detect_faces, embed_faces
from tracking.engine.recognition.distances import classify, mean_distances
from tracking.engine.recognition.gathering import gathering_stride
from tracking.engine.recognition.report import UNSURE
from tracking.engine.task import Task
from tracking.engine.types import Floats, Result

FINDING_SHARE, RECOGNISING_SHARE = 0.15, 0.08
NO_FACES = "No faces were found in this video."


def name_faces(task: Task, later_shares: float = 0) -> tuple[Arrays, Result]:
    """The faces, and a result that lacks only slots and boxes.

    The columns are `frames`, `boxes`, `labels` (an id or STRANGER) and `confidences`, in frame order.
    Unsure faces are left out. `later_shares` is the work that the caller has still to do.
    """
    unused = recogniser.SHARES[recogniser.TRAINING] if task.finetune == "off" else 0
    task.total = FINDING_SHARE + sum(recogniser.SHARES.values()) - unused + RECOGNISING_SHARE + later_shares
    result = Result({}, {"face_detector": MTCNN.name, **describe(task.toolkit.choice, "face_embedder")})
    result.finetune = "off"
    with task.stage("Finding faces", FINDING_SHARE) as progress:
        found = detect_faces(task, task.settings.stride, progress)
    if not found:
        result.notes.append(NO_FACES)
        nothing = np.zeros(0, np.int64)
        return {
            "frames": nothing,
            "boxes": np.zeros((0, 4)),
            "labels": nothing,
            "confidences": nothing,
        }, result

    made = recogniser.Recogniser(task, None if gathering_stride(task) % task.settings.stride else found)
    result.recognition, result.finetune = made.report, task.finetune if made.tuned else "off"
    with task.stage("Recognising faces", RECOGNISING_SHARE) as progress:
        references = made.embedder(made.pictures)
        parts = embed_faces(task, found, made.embedder_name, made.embedder, progress)
        return arrays.join([_named(made, references, part) for part in parts]), result


def _named(made: recogniser.Recogniser, references: Floats, faces: Arrays) -> Arrays:
    apart = mean_distances(references, made.owners, faces.pop("embeddings").astype(np.float32))
    faces["labels"] = classify(apart, made.characters, made.threshold, made.scale)
    faces["confidences"] = (1 - apart.min(1) ** 2 / 2).clip(0, 1)
    return arrays.take(faces, faces["labels"] != UNSURE)
