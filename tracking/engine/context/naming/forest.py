"""Following the strongest resemblances from known nodes to all the others."""

import numpy as np

from tracking.engine.types import Floats, Ints


def widest_paths(likeness: Floats, is_source: np.ndarray, handicaps: np.ndarray | None = None) -> Ints:
    """Each node's parent in the strongest forest that grows from the sources, which are their own.

    A source's handicap is taken off every link in its tree.
    """
    parents, reached = np.arange(len(likeness)), is_source.copy()
    handicaps = np.zeros(len(likeness)) if handicaps is None else handicaps.copy()
    offers = np.where(reached, likeness - handicaps, -np.inf)
    best, choice = offers.max(1), offers.argmax(1)
    for _ in range((~reached).sum()):
        node = np.where(reached, -np.inf, best).argmax()
        reached[node], parents[node], handicaps[node] = True, choice[node], handicaps[choice[node]]
        offer = likeness[:, node] - handicaps[node]
        choice[offer > best], best = node, np.maximum(best, offer)
    return parents
