"""Geometry on arrays of boxes: N x 4, as left, top, right, bottom in pixels."""

import numpy as np
from numpy.typing import ArrayLike

from tracking.engine.opencv import cv2
from tracking.engine.types import Floats, Image, Ints


def sizes(boxes: Floats) -> Floats:
    return boxes[..., 2:] - boxes[..., :2]


def centres(boxes: Floats) -> Floats:
    return (boxes[..., 2:] + boxes[..., :2]) / 2


def areas(boxes: Floats) -> Floats:
    return np.asarray(sizes(boxes).prod(-1))


def around(centre: ArrayLike, size: ArrayLike) -> Floats:
    middle, half = np.asarray(centre, np.float32), np.asarray(size, np.float32) / 2
    return np.concatenate([middle - half, middle + half], -1)


def _shared(a: Floats, b: Floats) -> Floats:
    extent = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    return np.asarray(extent.clip(0).prod(-1))


def overlap(first: Floats, second: Floats) -> Floats:
    """Intersection over union, for every pair."""
    shared = _shared(first[:, None], second)
    return np.asarray(shared / np.maximum(areas(first)[:, None] + areas(second) - shared, 1e-6))


def inside(first: Floats, second: Floats) -> Floats:
    """The share of each of `first` that lies in each of `second`."""
    return np.asarray(_shared(first[:, None], second) / np.maximum(areas(first)[:, None], 1e-6))


def nesting(first: Floats, second: Floats) -> Floats:
    """Row by row, the share of the smaller box that lies in the larger."""
    return np.asarray(_shared(first, second) / np.maximum(np.minimum(areas(first), areas(second)), 1e-6))


def strongest(boxes: Floats, scores: Floats, most_overlap: float) -> Ints:
    """The rows, best first, that overlap no better one by more than that."""
    corners_and_sizes = np.hstack([boxes[:, :2], sizes(boxes)])
    return np.array(cv2.dnn.NMSBoxes(corners_and_sizes.tolist(), scores.tolist(), 0, most_overlap), int)


def at_side(shares: Floats) -> np.ndarray:
    """Whether each box, in shares of the picture, touches its left or right edge."""
    return np.asarray((shares[:, 0] < 0.02) | (shares[:, 2] > 0.98))


def clip(boxes: Floats, image: Image) -> Floats:
    return boxes.clip(0, np.tile(np.array(image.shape[1::-1], np.float32), 2))


def resize(image: Image, width: int, height: int) -> Image:
    """Without aliasing: halving first is several times quicker than one area pass."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        even = image[: image.shape[0] & ~1, : image.shape[1] & ~1]
        image = np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR))


def cut_out(image: Image, box: Floats, width: int, height: int) -> Image:
    """The box's contents at the given size, black where it leaves the picture."""
    left, top, right, bottom = (int(edge) for edge in box.round())
    patch = np.zeros((max(bottom - top, 1), max(right - left, 1), 3), np.uint8)
    part = image[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    x, y = max(-left, 0), max(-top, 0)
    patch[y : y + part.shape[0], x : x + part.shape[1]] = part
    return resize(patch, width, height)
