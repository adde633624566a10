"""Section 3.2's multi-human trackers, both from BoxMOT."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from itertools import repeat

import numpy as np

from annotations.media.decode import decode_each
from tracking.engine import arrays, boxes
from tracking.engine.arrays import Arrays
from tracking.engine.cache import folder_for
from tracking.engine.recognition.detection import LONGEST_SIDE, rows_of
from tracking.engine.task import Task
from tracking.engine.types import Floats, Ints

VERSION = 1  # raise it when this module's output changes, so that cached tracks are made again

_ROW = np.dtype([("frames", np.int64), ("boxes", np.float32, 4), ("tracks", np.int64)])

Followed = Iterator[tuple[Floats, Ints]]
"""For each analysed frame, the people's boxes as displayed, and their tracks."""


def follow(task: Task, people: Arrays, progress: Callable[[float], None]) -> Arrays:
    """Columns `frames`, `boxes` and `tracks`, in frame order."""
    settings, toolkit = task.settings, task.toolkit
    if not people:
        return arrays.columns_of(np.zeros(0, _ROW))
    seen = hashlib.sha256(b"".join(column.tobytes() for column in people.values())).hexdigest()
    recipe = f"following {VERSION} {settings.tracker} {settings.stride} {toolkit.choice.appearance} {seen}"
    path = folder_for(task.video, recipe) / "tracks.npz" if task.use_cache else None
    if path and (kept := arrays.read_cached(path)):
        return kept

    import boxmot.utils  # noqa: F401 (it sets its logger's level when imported)

    logging.getLogger("boxmot").setLevel(logging.ERROR)
    frames = range(0, task.video.clock.frames, settings.stride)
    followed = {"ocsort": _ocsort, "strongsort": _strongsort}[settings.tracker](task, people, frames)

    def rows() -> Iterator[tuple[int, Floats, int]]:
        for frame, (corners, tracks) in zip(frames, followed, strict=True):
            progress(frame / task.video.clock.frames)
            yield from zip(repeat(frame), corners, tracks)

    table = arrays.columns_of(np.fromiter(rows(), _ROW))
    if path:
        arrays.write(path, table)
    return table


def _ocsort(task: Task, people: Arrays, frames: range) -> Followed:
    from boxmot.trackers.box.ocsort.tracker import OcSort

    tracker = OcSort(det_thresh=0.05, iou_threshold=0.1)
    rows = np.column_stack([people["boxes"], people["scores"], np.zeros_like(people["scores"])])
    for frame in frames:
        tracked = np.asarray(tracker.update(rows[rows_of(people, frame)]))
        yield tracked[:, :4], tracked[:, 4].astype(int)


def _strongsort(task: Task, people: Arrays, frames: range) -> Followed:
    """It reads the video again, for people's appearance and the camera's motion."""
    import torch
    from boxmot.structures import Boxes, Detections
    from boxmot.trackers.box.strongsort.tracker import StrongSort

    tracker = StrongSort(max_cos_dist=0.05, max_iou_dist=0.4, n_init=1, mc_lambda=0.995)
    embedder = task.toolkit.body_embedder() or task.toolkit.general_embedder()
    for frame in decode_each(task.video, frames):
        image, here = frame.rgb(LONGEST_SIDE), rows_of(people, frame.index)
        scale = np.float32(image.shape[1] / task.video.width)
        corners, scores = people["boxes"][here] * scale, torch.from_numpy(people["scores"][here])
        crops = [boxes.cut_out(image, box, *embedder.SIZE[::-1]) for box in corners]
        looks = embedder(crops) if crops else np.zeros((0, embedder.LENGTH), np.float32)
        detections = Detections(
            Boxes(torch.from_numpy(corners)),
            scores,
            torch.zeros(len(scores), dtype=torch.int64),
            str(frame.index),
            embeddings=torch.from_numpy(looks),
        )
        tracked = tracker.update(detections, np.ascontiguousarray(image[..., ::-1]))
        yield tracked.geometry.values.numpy() / scale, tracked.track_ids.numpy()
