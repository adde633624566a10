"""MTCNN's cascade over facenet-pytorch's three networks, whose own cascade is slow on a CPU."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracking.engine import boxes
from tracking.engine.models.detectors import Detections, suppress
from tracking.engine.models.runtime import Network
from tracking.engine.opencv import cv2
from tracking.engine.types import Floats, Image

SMALLEST_FACE, WINDOW, STEP, SHRINK = 20, 12, 2, 0.709
REFINE_SIDE, OUTPUT_SIDE = 24, 48
STAGE_THRESHOLDS = (0.6, 0.7, 0.7)


class Mtcnn:
    """Each network's last axis holds a face's score, its box's four corrections, and any landmarks."""

    def __init__(self, propose: Network, refine: Network, output: Network) -> None:
        self._propose, self._refine, self._output = propose, refine, output

    def __call__(self, images: Sequence[Image], threshold: float) -> list[Detections]:
        first, second, third = (min(usual, threshold) for usual in STAGE_THRESHOLDS)
        results = []
        for image, proposed in zip(images, self._proposals(images, first), strict=True):
            windows, rows = _judge(self._refine, image, proposed, REFINE_SIDE, second)
            windows, rows = _judge(self._output, image, _best(windows, rows), OUTPUT_SIDE, third)
            results.append(_faces(windows, rows, threshold))
        return results

    def _proposals(self, images: Sequence[Image], threshold: float) -> Iterator[Floats]:
        found = [[np.zeros((0, 9), np.float32)] for _ in images]
        for level in _pyramid(images):
            scale = np.float32(images[0].shape[1] / level[0].shape[1])
            for own, cells in zip(found, self._propose(level), strict=True):
                ys, xs = np.nonzero(cells[..., 0] >= threshold)
                corners = np.stack([xs, ys], 1).astype(np.float32) * STEP
                windows, rows = np.hstack([corners, corners + WINDOW]) * scale, cells[ys, xs]
                own.append(np.hstack([windows, rows])[boxes.strongest(windows, rows[:, 0], 0.5)])
        return (_best(*np.hsplit(np.vstack(own), [4])) for own in found)


def _pyramid(images: Sequence[Image]) -> Iterator[Sequence[Image]]:
    height, width = images[0].shape[:2]
    scale = WINDOW / SMALLEST_FACE
    while min(height, width) * scale >= WINDOW:
        size = (round(width * scale), round(height * scale))
        images = [np.asarray(cv2.resize(one, size, interpolation=cv2.INTER_AREA), np.uint8) for one in images]
        yield images
        scale *= SHRINK


def _judge(
    network: Network, image: Image, windows: Floats, side: int, threshold: float
) -> tuple[Floats, Floats]:
    """The windows that pass, and the network's row for each."""
    inside = boxes.clip(windows, image).round().astype(int)
    visible = (inside[:, 2:] > inside[:, :2]).all(1)
    crops = [boxes.resize(image[y0:y1, x0:x1], side, side) for x0, y0, x1, y1 in inside[visible].tolist()]
    rows = network(crops) if crops else np.zeros((0, 15), np.float32)
    return windows[visible][rows[:, 0] > threshold], rows[rows[:, 0] > threshold]


def _corrected(windows: Floats, rows: Floats) -> Floats:
    return windows + rows[:, 1:5] * np.tile(boxes.sizes(windows), 2)


def _best(windows: Floats, rows: Floats) -> Floats:
    """The next stage's windows: without repeats, corrected, and square."""
    kept = _corrected(windows, rows)[boxes.strongest(windows, rows[:, 0], 0.7)]
    return boxes.around(boxes.centres(kept), boxes.sizes(kept).max(1, keepdims=True))


def _faces(windows: Floats, rows: Floats, threshold: float) -> Detections:
    shares = rows[:, 5:].reshape(-1, 2, 5).swapaxes(1, 2)
    landmarks = windows[:, None, :2] + shares * boxes.sizes(windows)[:, None]
    faces = Detections(_corrected(windows, rows), rows[:, 0], landmarks)
    faces = suppress(faces[faces.scores > threshold], 0.5)
    shares = boxes.inside(faces.boxes, faces.boxes)
    return faces[np.flatnonzero(np.tril(np.maximum(shares, shares.T), -1).max(1, initial=0) <= 0.7)]
