"""Naming faces by their distance to the labelled ones: equations 6, 7 and 10."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tracking.engine.chunks import Arrays
from tracking.engine.models.table import Distances, model_named
from tracking.engine.pictures import redetect
from tracking.engine.task import Task
from tracking.engine.types import Floats, Ints, LabelledFace

STRANGER, UNSURE = -1, -2
RECOGNISED_SHARE = 0.8


@dataclass(frozen=True)
class NamedFaces:
    """In frame order. A label is a character's id or STRANGER; unsure faces are left out."""

    frames: Ints
    boxes: Floats
    labels: Ints
    confidences: Floats


def mean_distances(references: Sequence[Floats], embeddings: Floats) -> Floats:
    """Equation 6, for unit vectors: faces x characters."""
    columns = [np.sqrt((2 - 2 * embeddings @ own.T).clip(0)).mean(1) for own in references]
    return np.stack(columns, 1)


def adaptive_threshold(distances: Floats, scale: Distances) -> float:
    """Equation 10. With no trained classifier, a face is confident when no rival comes close."""
    ranked = np.sort(distances, 1)
    confident = ranked[(np.diff(ranked[:, :2]) >= scale.margin).any(1), 0]
    if not len(confident):
        return scale.strict
    return float(
        np.clip(np.sort(confident)[int(len(confident) * RECOGNISED_SHARE)], scale.strict, scale.lenient)
    )


def classify(distances: Floats, threshold: float, scale: Distances) -> Ints:
    """Equation 7, as columns of `distances`. A face between the two limits is UNSURE."""
    nearest = distances.min(1)
    return np.select([nearest < threshold, nearest > scale.stranger], [distances.argmin(1), STRANGER], UNSURE)


def recognise(task: Task, faces: Arrays) -> NamedFaces:
    if not faces:
        nothing = np.zeros(0, np.int64)
        return NamedFaces(nothing, np.zeros((0, 4), np.float32), nothing, np.zeros(0, np.float32))
    scale = model_named(task.toolkit.choice.face_embedder).distances
    references = [_embed(task, pictures) for pictures in task.cast.values()]
    distances = mean_distances(references, faces["embeddings"].astype(np.float32))
    columns = classify(distances, adaptive_threshold(distances, scale), scale)
    labels = np.where(columns < 0, columns, np.array(list(task.cast))[columns.clip(0)])
    cosines = (1 - distances.min(1) ** 2 / 2).clip(0, 1)
    kept = columns != UNSURE
    return NamedFaces(faces["frames"][kept], faces["boxes"][kept], labels[kept], cosines[kept])


def _embed(task: Task, pictures: Sequence[LabelledFace]) -> Floats:
    """Framed by MTCNN like the video's faces, or as labelled where MTCNN misses the face."""
    embedder, crops = task.toolkit.face_embedder(), []
    for picture in pictures:
        found = redetect(task.toolkit.mtcnn(), picture)
        crops.append(
            embedder.crop(picture.image, found.boxes[0] if found else np.array(picture.box, np.float32))
        )
    return embedder(crops)
