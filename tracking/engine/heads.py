"""Describing a face, the same way in the video and in the user's pictures."""

from collections.abc import Sequence

import numpy as np

from tracking.engine import boxes
from tracking.engine.models.embedders import FaceEmbedder
from tracking.engine.opencv import cv2
from tracking.engine.types import Floats, Image

PATCH, CONTEXT = 256, 1.9  # a face is cut out at this size, this many times as wide as itself
MARGIN = 1.2
SHARP_HEIGHT = 70  # pixels


def quality(box: Floats, landmarks: Floats, score: float) -> float:
    """From 0 to 1: how far an embedding of this face can be trusted. Large and frontal is best."""
    if score < 0.55:
        return 0
    height = float(box[3] - box[1])
    eyes_apart = float(np.linalg.norm(landmarks[0] - landmarks[1])) / height
    return min(score, 0.93) ** 2 * min(height / SHARP_HEIGHT, 1) * min(0.3 + eyes_apart / 0.45, 1)


def upright(image: Image, box: Floats, landmarks: Floats | None) -> tuple[Image, Floats]:
    """The head, turned so that the eyes are above the mouth and brightened, and the face's box in it."""
    side = CONTEXT * boxes.sizes(box).max()
    patch = boxes.cut_out(image, boxes.around(boxes.centres(box), (side, side)), PATCH, PATCH)
    if landmarks is not None:
        across, down = landmarks[3:].mean(0) - landmarks[:2].mean(0)
        turn = cv2.getRotationMatrix2D(
            (PATCH / 2, PATCH / 2), float(np.degrees(np.arctan2(-across, down))), 1
        )
        patch = np.asarray(cv2.warpAffine(patch, turn, (PATCH, PATCH)))
    highlights = max(float(np.quantile(patch[48:-48:4, 48:-48:4], 0.98)), 1)
    patch = np.asarray(cv2.convertScaleAbs(patch, alpha=float(np.clip(220 / highlights, 1, 5))))
    return patch, boxes.around((PATCH / 2, PATCH / 2), boxes.sizes(box) * PATCH / side)


def embed(embedder: FaceEmbedder, heads: Sequence[tuple[Image, Floats]]) -> Floats:
    crops = [
        embedder.crop(patch, boxes.around(boxes.centres(box), boxes.sizes(box) * MARGIN))
        for patch, box in heads
    ]
    return embedder(crops)
