"""Colour counts: nearly free, and the best single clue to clothing."""

import numpy as np

from tracking.engine import boxes
from tracking.engine.context.analysis.sightings import Sighting
from tracking.engine.models.embedders import unit
from tracking.engine.opencv import cv2
from tracking.engine.types import Floats, Image

BINS = 12
CHROMA = (96, 176)  # the part of Lab's a and b axes where nearly all clothing lies
_SPREAD = np.exp(-(np.subtract.outer(np.arange(BINS), np.arange(BINS)) ** 2) / (2 * 0.6**2)).astype(
    np.float32
)


def _counts(pixels: Image, bins: int) -> Floats:
    lab = cv2.cvtColor(pixels, cv2.COLOR_RGB2LAB)
    lab[..., 1:] = lab[..., 1:].clip(CHROMA[0], CHROMA[1] - 1)
    return np.asarray(cv2.calcHist([lab], [0, 1, 2], None, [bins] * 3, [0, 256, *CHROMA, *CHROMA]))


def figure_colours(crop: Image) -> Floats:
    """A body's middle columns, top and bottom apart, as a unit vector."""
    middle = boxes.resize(crop, 32, 48)[:, 6:26]
    return unit(np.sqrt(np.concatenate([_counts(part, 8).ravel() for part in (middle[:18], middle[18:])])))


def torso_counts(sighting: Sighting) -> Floats:
    """Measured down from the face where there is one, so that a close-up compares with a wide shot."""
    if sighting.face_score > 0.6:
        width, height = boxes.sizes(sighting.face)
        box = sighting.face + np.array([-0.8 * width, 1.1 * height, 0.8 * width, 2 * height])
        box = np.concatenate([np.maximum(box[:2], sighting.body[:2]), np.minimum(box[2:], sighting.body[2:])])
        if (boxes.sizes(box) < (0.5 * width, 0.15 * height)).any():
            return np.zeros((BINS,) * 3, np.float32)
    else:
        box = boxes.around(boxes.centres(sighting.body), boxes.sizes(sighting.body) * (0.6, 0.5))
    return _counts(boxes.cut_out(sighting.image, box, 24, 24), BINS)


def torso_colours(counts: Floats) -> Floats:
    """Spreads each count to the bins beside it, so that a slight change of light changes little."""
    for _ in range(3):
        counts = np.moveaxis(counts @ _SPREAD, 2, 0)
    return unit(np.sqrt(counts.ravel()))
