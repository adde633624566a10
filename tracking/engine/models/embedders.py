"""Models that turn a face or a body into a unit vector."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from tracking.engine import boxes
from tracking.engine.models.runtime import Network
from tracking.engine.types import Floats, Image


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1. A zero vector stays zero."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


class FaceEmbedder(Protocol):
    LENGTH: int

    def crop(self, image: Image, box: Floats) -> Image: ...

    def __call__(self, crops: Sequence[Image]) -> Floats: ...


class FaceNet:
    SIZE, LENGTH = (160, 160), 512

    def __init__(self, network: Network) -> None:
        self._network = network

    def crop(self, image: Image, box: Floats) -> Image:
        return boxes.cut_out(image, boxes.clip(box, image), *self.SIZE)

    def __call__(self, crops: Sequence[Image]) -> Floats:
        return unit(self._network(crops))


class Dino:
    """A general-purpose model. For a face it is shown the whole head, since hair tells it the most."""

    SIZE, LENGTH = (112, 112), 384

    def __init__(self, network: Network) -> None:
        self._network = network

    def crop(self, image: Image, box: Floats) -> Image:
        side = 1.3 * boxes.sizes(box).max()
        return boxes.cut_out(
            image, boxes.around(boxes.centres(box) - (0, 0.07 * side), (side, side)), *self.SIZE
        )

    def __call__(self, crops: Sequence[Image]) -> Floats:
        return unit(self._network(crops)[:, 0])


class BodyEmbedder:
    """OSNet: trained to know pedestrians again by their clothes, and quick."""

    SIZE, LENGTH = (256, 128), 512

    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, crops: Sequence[Image]) -> Floats:
        return unit(self._network([boxes.resize(crop, *self.SIZE[::-1]) for crop in crops]))
