"""The paper's per-frame work: faces and people in every `stride`-th frame."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from annotations.media.frame import Frame
from annotations.timeline.slots import Slot
from tracking.engine import arrays, chunks
from tracking.engine.arrays import Arrays
from tracking.engine.models.detectors import Detector
from tracking.engine.models.embedders import FaceEmbedder
from tracking.engine.task import Task
from tracking.engine.types import Floats, Image

VERSION = 2  # raise it when this module's output changes, so that cached detections are made again
LONGEST_SIDE = 960
FACE_CONFIDENCE, PERSON_CONFIDENCE = 0.95, 0.3
BATCH = 16

Rows = Callable[[Sequence[Frame]], list[Arrays]]
"""Gives a table for each frame, with `boxes` among its columns."""


def detect_faces(task: Task, stride: int, progress: Callable[[float], None]) -> Arrays:
    """Columns `frames`, `boxes` (as displayed) and `scores`, in frame order. Empty if there are none."""
    recipe = f"faces {task.toolkit.fingerprint()}"
    return _scan(task, stride, recipe, lambda: _found(task, task.toolkit.mtcnn(), FACE_CONFIDENCE), progress)


def detect_people(task: Task, progress: Callable[[float], None]) -> Arrays:
    """The same columns as `detect_faces`."""

    def prepare() -> Rows:
        return _found(task, task.toolkit.person_detector(), PERSON_CONFIDENCE)

    recipe = f"people {task.toolkit.fingerprint(task.toolkit.choice.person_detector)}"
    return _scan(task, task.settings.stride, recipe, prepare, progress)


def embed_faces(
    task: Task, faces: Arrays, name: str, embedder: FaceEmbedder, progress: Callable[[float], None]
) -> Arrays:
    """`faces` with `embeddings` in place of `scores`. `name` identifies the embedder's weights."""

    def rows(frames: Sequence[Frame]) -> list[Arrays]:
        found = [faces["boxes"][rows_of(faces, frame.index)] for frame in frames]
        crops = [crop for pair in zip(frames, found, strict=True) for crop in crops_of(task, embedder, *pair)]
        embeddings = embedder(crops) if crops else np.zeros((0, 0), np.float32)
        parts = np.split(embeddings.astype(np.float16), np.cumsum(list(map(len, found)))[:-1])
        return [{"boxes": own, "embeddings": part} for own, part in zip(found, parts, strict=True)]

    return _scan(task, task.settings.stride, f"embeddings {name}", lambda: rows, progress)


def rows_of(table: Arrays, frame: int) -> slice:
    return slice(*np.searchsorted(table.get("frames", ()), [frame, frame + 1]))


def crops_of(task: Task, embedder: FaceEmbedder, frame: Frame, boxes: Floats) -> list[Image]:
    if not len(boxes):
        return []
    image = frame.rgb(LONGEST_SIDE)
    return [embedder.crop(image, box) for box in boxes * np.float32(image.shape[1] / task.video.width)]


def _found(task: Task, detector: Detector, confidence: float) -> Rows:
    def rows(frames: Sequence[Frame]) -> list[Arrays]:
        images = [frame.rgb(LONGEST_SIDE) for frame in frames]
        scale = np.float32(task.video.width / images[0].shape[1])
        return [{"boxes": one.boxes * scale, "scores": one.scores} for one in detector(images, confidence)]

    return rows


def _scan(
    task: Task, stride: int, name: str, prepare: Callable[[], Rows], progress: Callable[[float], None]
) -> Arrays:
    """Subsamples a cached scan at a finer stride, where there is one."""
    recipes = {step: f"{name} {VERSION} {step}" for step in range(1, stride + 1) if stride % step == 0}

    def prepare_analyser() -> chunks.Analyser:
        rows = prepare()

        def analyse(chunk: Slot, frames: Iterator[Frame]) -> Arrays:
            samples, tables = (frame for frame in frames if frame.index % stride == 0), []
            while batch := list(islice(samples, BATCH)):
                for frame, table in zip(batch, rows(batch), strict=True):
                    if count := len(table["boxes"]):
                        tables.append({**table, "frames": np.full(count, frame.index)})
            return arrays.join(tables)

        return analyse

    cached = (chunks.cached(task.video, recipe) for recipe in recipes.values() if task.use_cache)
    parts = next(filter(None, cached), None) or chunks.analyse(
        task.video, recipes[stride], prepare_analyser, progress, task.use_cache
    )
    wanted = [arrays.take(part, part["frames"] % stride == 0) for part in parts if part]
    return arrays.join([part for part in wanted if len(part["frames"])])
