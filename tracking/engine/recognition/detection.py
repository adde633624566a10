"""The paper's per-frame work: faces and people in every `stride`-th frame."""

from collections.abc import Callable, Container, Iterator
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

Rows = Callable[[dict[int, Image]], list[Arrays]]
"""Takes pictures by their frames, and gives a table for each, with `boxes` among its columns."""


def detect_faces(task: Task, stride: int, progress: Callable[[float], None]) -> Arrays:
    """Columns `frames`, `boxes` (as displayed) and `scores`, in frame order. Empty if there are none."""

    def prepare() -> Rows:
        return _found(task, task.toolkit.mtcnn(), FACE_CONFIDENCE)

    return arrays.join(list(_scan(task, stride, f"faces {task.toolkit.fingerprint()}", prepare, progress)))


def detect_people(task: Task, progress: Callable[[float], None]) -> Arrays:
    """The same columns as `detect_faces`."""

    def prepare() -> Rows:
        return _found(task, task.toolkit.person_detector(), PERSON_CONFIDENCE)

    recipe = f"people {task.toolkit.fingerprint(task.toolkit.choice.person_detector)}"
    return arrays.join(list(_scan(task, task.settings.stride, recipe, prepare, progress)))


def embed_faces(
    task: Task, faces: Arrays, name: str, embedder: FaceEmbedder, progress: Callable[[float], None]
) -> Iterator[Arrays]:
    """`faces` with `embeddings` in place of `scores`, by chunk. `name` identifies the embedder's weights."""

    def rows(images: dict[int, Image]) -> list[Arrays]:
        found = [faces["boxes"][rows_of(faces, frame)] for frame in images]
        pairs = zip(images.values(), found, strict=True)
        embeddings = embedder([crop for pair in pairs for crop in crops_of(task, embedder, *pair)])
        parts = np.split(embeddings.astype(np.float16), np.cumsum(list(map(len, found)))[:-1])
        return [{"boxes": own, "embeddings": part} for own, part in zip(found, parts, strict=True)]

    with_faces = set(faces["frames"].tolist())
    return _scan(task, task.settings.stride, f"embeddings {name}", lambda: rows, progress, with_faces)


def rows_of(table: Arrays, frame: int) -> slice:
    return slice(*np.searchsorted(table.get("frames", ()), [frame, frame + 1]))


def crops_of(task: Task, embedder: FaceEmbedder, image: Image, boxes: Floats) -> list[Image]:
    return [embedder.crop(image, box) for box in boxes * np.float32(image.shape[1] / task.video.width)]


def _found(task: Task, detector: Detector, confidence: float) -> Rows:
    def rows(by_frame: dict[int, Image]) -> list[Arrays]:
        images = list(by_frame.values())
        scale = np.float32(task.video.width / images[0].shape[1])
        return [{"boxes": one.boxes * scale, "scores": one.scores} for one in detector(images, confidence)]

    return rows


def _scan(
    task: Task,
    stride: int,
    name: str,
    prepare: Callable[[], Rows],
    progress: Callable[[float], None],
    only: Container[int] | None = None,
) -> Iterator[Arrays]:
    """The chunks that have rows. Subsamples a cached scan at a finer stride, where there is one."""
    wanted = range(0, task.video.clock.frames, stride) if only is None else only
    recipes = {step: f"{name} {VERSION} {step}" for step in range(1, stride + 1) if stride % step == 0}

    def prepare_analyser() -> chunks.Analyser:
        rows = prepare()

        def analyse(chunk: Slot, frames: Iterator[Frame]) -> Arrays:
            # Shrunk as they come: a batch of 4K frames would take 400 MB on each thread.
            samples = ((frame.index, frame.rgb(LONGEST_SIDE)) for frame in frames if frame.index in wanted)
            tables = []
            while batch := dict(islice(samples, BATCH)):
                for frame, table in zip(batch, rows(batch), strict=True):
                    if count := len(table["boxes"]):
                        tables.append({**table, "frames": np.full(count, frame)})
            return arrays.join(tables)

        return analyse

    cached = (chunks.cached(task.video, recipe) for recipe in recipes.values() if task.use_cache)
    parts = next(filter(None, cached), None) or chunks.analyse(
        task.video, recipes[stride], prepare_analyser, progress, task.use_cache
    )
    thinned = (arrays.take(part, part["frames"] % stride == 0) for part in parts if part)
    return (part for part in thinned if len(part["frames"]))
