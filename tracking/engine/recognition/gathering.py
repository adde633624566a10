"""The faces that a recogniser is made from: the user's pictures, and a sample of the video's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from annotations.media.decode import decode_each
from tracking.engine import arrays
from tracking.engine.arrays import Arrays
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import redetect
from tracking.engine.recognition.detection import LONGEST_SIDE, crops_of, detect_faces, rows_of
from tracking.engine.task import StageProgress, Task
from tracking.engine.types import Image, Ints, LabelledFace

FINEST_STRIDE, MOST_FRAMES = 4, 4096
MOST_SHOWN = 1000


@dataclass(frozen=True)
class Gathered:
    unlabelled: list[Image]
    shown: list[Image]
    """The faces that set the threshold and that the report shows. No setting changes which they are."""
    places: Arrays
    """Their `frames` and `boxes`."""


def gathering_stride(task: Task) -> int:
    """The run's own stride has no part in it, so that one training serves every stride."""
    stride = FINEST_STRIDE
    while task.video.clock.frames > stride * MOST_FRAMES:
        stride *= 2
    return stride


def gather(task: Task, unlabelled: int, progress: StageProgress, found: Arrays | None = None) -> Gathered:
    """`found` saves detecting again. It must hold the faces of every frame on the gathering stride."""
    stride = gathering_stride(task)
    if found is None:
        found = detect_faces(task, stride, lambda done: progress(0.9 * done))
    if not found:
        return Gathered([], [], {})
    found = arrays.take(found, found["frames"] % stride == 0)
    to_learn, to_show = (_spread(len(found["frames"]), most) for most in (unlabelled, MOST_SHOWN))
    rows = np.union1d(to_learn, to_show)
    wanted, embedder, crops = arrays.take(found, rows), task.toolkit.face_embedder(), []
    for frame in decode_each(task.video, np.unique(wanted["frames"]).tolist()):
        here = wanted["boxes"][rows_of(wanted, frame.index)]
        crops += crops_of(task, embedder, frame.rgb(LONGEST_SIDE), here)
        progress(0.9 + 0.1 * len(crops) / len(rows))
    crop_of = dict(zip(rows, crops, strict=True))
    return Gathered(
        [crop_of[row] for row in to_learn], [crop_of[row] for row in to_show], arrays.take(found, to_show)
    )


def framed(toolkit: Toolkit, pictures: Sequence[LabelledFace]) -> list[Image]:
    """Cut out by MTCNN like the video's faces, or as labelled where MTCNN misses the face."""
    embedder, crops = toolkit.face_embedder(), []
    for picture in pictures:
        found = redetect(toolkit.mtcnn(), picture)
        box = found.boxes[0] if found else np.array(picture.box, np.float32)
        crops.append(embedder.crop(picture.image, box))
    return crops


def _spread(count: int, most: int) -> Ints:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)
