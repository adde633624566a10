"""Keeping naming's work on disk, so that a restart or a second run need not repeat it."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tracking.engine import arrays
from tracking.engine.arrays import Arrays
from tracking.engine.cache import trim
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.review.basis import Basis

VERSION = 1  # raise it when the output of naming or of this package changes, so that the work is done again
MOST_BYTES = 100_000_000  # for one video: each new cast or face adds a few MB to a film's


class Memo:
    def __init__(self, cache: Path | None, basis: Basis, weights: Weights) -> None:
        """With no `cache` it keeps nothing."""
        self._folder = cache / _digest(basis, weights) if cache else None
        if cache:
            trim(cache, MOST_BYTES)

    def __call__(self, key: object, work: Callable[[], Arrays]) -> Arrays:
        """What `work` gives. It must depend on nothing but the basis, the weights and the repr of `key`."""
        if not self._folder:
            return work()
        path = self._folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}.npz"
        if (table := arrays.read_cached(path)) is None:
            arrays.write(path, table := work())
        return table


def _digest(basis: Basis, weights: Weights) -> str:
    digest = hashlib.sha256(repr((VERSION, weights, basis.references.distances)).encode())
    for column in (basis.analysis.clock.edges, *basis.table().values()):
        digest.update(f"{column.dtype}{column.shape}".encode())
        digest.update(np.ascontiguousarray(column).data)
    return digest.hexdigest()[:20]
