"""Arithmetic on [left, top, right, bottom] boxes."""

from collections.abc import Sequence
from math import ceil, floor

Box = Sequence[float]


def clip(box: Box, width: int, height: int) -> list[float]:
    return [min(max(float(edge), 0), limit) for edge, limit in zip(box, [width, height] * 2, strict=True)]


def sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def holds_centre(box: Box, other: Box) -> bool:
    x, y = centre(other)
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def shift(box: Box, x: float, y: float) -> list[float]:
    return [box[0] + x, box[1] + y, box[2] + x, box[3] + y]


def enclosing(boxes: Sequence[Box]) -> list[float]:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return [min(lefts), min(tops), max(rights), max(bottoms)]


def with_margin(box: Box, margin: float, width: int, height: int) -> tuple[int, int, int, int]:
    """Whole pixels, within a picture of `width` by `height`."""
    grown = [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin]
    left, top, right, bottom = clip(grown, width, height)
    return floor(left), floor(top), ceil(right), ceil(bottom)
