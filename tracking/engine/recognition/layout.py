"""The map of section 4.4."""

import numpy as np
from threadpoolctl import threadpool_limits

from tracking.engine.types import Floats

PERPLEXITY, ITERATIONS = 30, 500


def lay_out(embeddings: Floats) -> Floats:
    """Faces x 2, from 0 to 1, by t-SNE."""
    from sklearn.manifold import TSNE

    if len(np.unique(embeddings, axis=0)) < 3:
        return np.full((len(embeddings), 2), 0.5, np.float32)
    perplexity = min(PERPLEXITY, (len(embeddings) - 1) / 2)
    with threadpool_limits(1):  # its threads would stall whenever another job takes a core
        points = TSNE(perplexity=perplexity, max_iter=ITERATIONS, random_state=0).fit_transform(embeddings)
    return np.asarray((points - points.min(0)) / np.maximum(np.ptp(points, axis=0), 1e-9), np.float32)
