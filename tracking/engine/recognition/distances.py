"""Naming faces by their distance to the labelled ones: equations 6, 7 and 10."""

import numpy as np

from tracking.engine.models.table import Distances
from tracking.engine.recognition.report import STRANGER, UNSURE
from tracking.engine.types import Floats, Ints

RECOGNISED_SHARE, CONFIDENT_CHANCE = 0.8, 0.995


def mean_distances(references: Floats, owners: Ints, embeddings: Floats) -> Floats:
    """Equation 6 (and 8 and 9), for unit vectors: faces x characters."""
    distances = np.sqrt((2 - 2 * embeddings @ references.T).clip(0))
    return np.stack([distances[:, owners == place].mean(1) for place in range(owners.max() + 1)], 1)


def confident_distances(distances: Floats, chances: Floats | None, scale: Distances) -> Floats:
    """The list L of section 4.5. With no classifier, a face is confident when no rival comes close."""
    if chances is None:
        ranked = np.sort(distances, 1)
        return np.asarray(ranked[(np.diff(ranked[:, :2]) >= scale.margin).any(1), 0])
    return distances[chances > CONFIDENT_CHANCE]


def adaptive_threshold(confident: Floats, scale: Distances) -> float:
    """Equation 10. With no confident face, the strictest."""
    if not len(confident):
        return scale.strict
    chosen = np.sort(confident)[int(len(confident) * RECOGNISED_SHARE)]
    return float(np.clip(chosen, scale.strict, scale.lenient))


def classify(distances: Floats, characters: Ints, threshold: float, scale: Distances) -> Ints:
    """Equation 7, as ids from `characters`. A face between the two limits is UNSURE."""
    nearest, best = distances.min(1), characters[distances.argmin(1)]
    return np.select([nearest < threshold, nearest > scale.stranger], [best, STRANGER], UNSURE)
