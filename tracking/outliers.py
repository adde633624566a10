"""The faces that a recogniser has left outside their character's cluster: Figure 11 of the ViCTer paper."""

from collections.abc import Mapping

import numpy as np

from tracking.engine.recognition.report import View
from tracking.engine.types import Ints

NEIGHBOURS = 7


def outliers(view: View, characters: Ints, confirmed: Mapping[int, int]) -> list[int]:
    """Rows of faces whose neighbours on the map are mostly not their character, furthest from them first.

    A face is whose the user has confirmed, or else whose the recogniser says.
    """
    owners = view.labels.copy()
    owners[list(confirmed)] = list(confirmed.values())
    gaps = np.linalg.norm(view.positions[:, None] - view.positions, axis=2)
    np.fill_diagonal(gaps, np.inf)
    found: dict[int, float] = {}
    for character, distances in zip(characters, view.distances.T, strict=True):
        rows = np.flatnonzero(owners == character)
        neighbours = gaps[rows].argsort(1)[:, : min(NEIGHBOURS, len(rows) - 1)]
        others = (owners[neighbours] != character).sum(1)
        found |= {int(row): distances[row] for row in rows[2 * others > neighbours.shape[1]]}
    return sorted(found, key=lambda row: -found[row])
