"""The short-term tracker: many patches of a face, of which only the reliable ones vote."""

import numpy as np

from tracking.engine import boxes
from tracking.engine.models.embedders import unit
from tracking.engine.opencv import cv2
from tracking.engine.types import Floats, Image

SIDE = 64  # the face is scaled to this many pixels, so that every size costs and behaves the same
SEARCH = 3  # the window's side, in faces
PATCH = 13
ROUND_TRIP = 1.0  # a reliable patch, tracked there and back, returns within this many pixels
RESEMBLANCE = 0.8  # and correlates this well with what it has moved to
FEWEST_RELIABLE = 0.2

_GRID = np.stack(np.meshgrid(*[np.linspace(0.15, 0.85, 7, dtype=np.float32)] * 2), -1).reshape(-1, 2)


def follow(before: Image, after: Image, box: Floats) -> Floats | None:
    """Where the box has moved to, or None if too few patches can be followed."""
    window = boxes.around(boxes.centres(box), [max(SEARCH * boxes.sizes(box).max(), 8)] * 2).round()
    scale = np.float32(SEARCH * SIDE) / boxes.sizes(window)
    old, new = (
        cv2.cvtColor(boxes.cut_out(image, window, SEARCH * SIDE, SEARCH * SIDE), cv2.COLOR_RGB2GRAY)
        for image in (before, after)
    )
    starts = (box[:2] + _GRID * boxes.sizes(box) - window[:2]) * scale
    ends, found = _flow(old, new, starts)
    returns, found_again = _flow(new, old, ends)
    reliable = found & found_again & (np.linalg.norm(returns - starts, axis=1) < ROUND_TRIP)
    reliable[reliable] = (_patches(old, starts[reliable]) * _patches(new, ends[reliable])).sum(
        1
    ) > RESEMBLANCE
    if reliable.mean() < FEWEST_RELIABLE:
        return None
    starts, ends = starts[reliable] / scale + window[:2], ends[reliable] / scale + window[:2]
    one, other = np.triu_indices(len(starts), 1)
    spans = [np.linalg.norm(points[one] - points[other], axis=1) for points in (starts, ends)]
    growth = np.median(spans[1] / spans[0])
    centre = np.median(ends + growth * (boxes.centres(box) - starts), 0)
    return boxes.around(centre, boxes.sizes(box) * growth)


def _flow(old: np.ndarray, new: np.ndarray, points: Floats) -> tuple[Floats, np.ndarray]:
    moved, found, _ = cv2.calcOpticalFlowPyrLK(old, new, points, points.copy(), winSize=(PATCH, PATCH))
    return np.asarray(moved, np.float32), found.ravel() == 1


def _patches(grey: np.ndarray, points: Floats) -> Floats:
    """Each as a unit vector about its mean, so that a dot product is a correlation."""
    rows = [cv2.getRectSubPix(grey, (PATCH, PATCH), point, patchType=cv2.CV_32F) for point in points.tolist()]
    patches = np.array(rows, np.float32).reshape(len(points), PATCH**2)
    return unit(patches - patches.mean(1, keepdims=True))
