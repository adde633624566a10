"""The paper's per-frame work: faces and people in every `stride`-th frame."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from annotations.media.frame import Frame
from annotations.timeline.slots import Slot
from tracking.engine import chunks
from tracking.engine.chunks import Arrays
from tracking.engine.task import Task
from tracking.engine.types import Image

LONGEST_SIDE = 960
FACE_CONFIDENCE, PERSON_CONFIDENCE = 0.95, 0.3
BATCH = 16

Rows = Callable[[list[Image]], list[Arrays]]
"""Gives each picture's detections as columns, `boxes` among them."""


def detect_faces(task: Task, progress: Callable[[float], None]) -> Arrays:
    """Columns `frames`, `boxes`, `scores` and `embeddings`, in frame order. Empty if there are none."""

    def prepare() -> Rows:
        detector, embedder = task.toolkit.mtcnn(), task.toolkit.face_embedder()

        def rows(images: list[Image]) -> list[Arrays]:
            found = detector(images, FACE_CONFIDENCE)
            crops = [
                embedder.crop(image, box)
                for image, faces in zip(images, found, strict=True)
                for box in faces.boxes
            ]
            embeddings = embedder(crops) if crops else np.zeros((0, 0), np.float32)
            parts = np.split(embeddings.astype(np.float16), np.cumsum([len(faces) for faces in found])[:-1])
            return [
                {"boxes": faces.boxes, "scores": faces.scores, "embeddings": part}
                for faces, part in zip(found, parts, strict=True)
            ]

        return rows

    return _scan(task, task.toolkit.choice.face_embedder, prepare, progress)


def detect_people(task: Task, progress: Callable[[float], None]) -> Arrays:
    """Columns `frames`, `boxes` and `scores`, in frame order. Empty if there are none."""

    def prepare() -> Rows:
        detector = task.toolkit.person_detector()
        return lambda images: [
            {"boxes": people.boxes, "scores": people.scores} for people in detector(images, PERSON_CONFIDENCE)
        ]

    return _scan(task, task.toolkit.choice.person_detector, prepare, progress)


def _scan(task: Task, model: str, prepare: Callable[[], Rows], progress: Callable[[float], None]) -> Arrays:
    stride = task.settings.stride

    def prepare_analyser() -> chunks.Analyser:
        rows = prepare()

        def analyse(chunk: Slot, frames: Iterator[Frame]) -> Arrays:
            samples = (
                (frame.index, frame.rgb(LONGEST_SIDE)) for frame in frames if frame.index % stride == 0
            )
            tables = []
            while batch := list(islice(samples, BATCH)):
                for (index, image), table in zip(batch, rows([image for _, image in batch]), strict=True):
                    if count := len(table["boxes"]):
                        displayed = table["boxes"] * np.float32(task.video.width / image.shape[1])
                        tables.append({**table, "boxes": displayed, "frames": np.full(count, index)})
            return chunks.join(tables)

        return analyse

    recipe = f"per-frame 1 {stride} {task.toolkit.fingerprint(model)}"
    return chunks.join(chunks.analyse(task.video, recipe, prepare_analyser, progress, task.use_cache))
