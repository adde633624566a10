"""Naming any window of a film, under the fitted weights or under an opinion's."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tracking.engine import arrays
from tracking.engine.context.naming.part import Constraints, Naming, Part
from tracking.engine.context.naming.survey import Survey
from tracking.engine.context.naming.weights import START, Weights
from tracking.engine.context.naming.window import split
from tracking.engine.context.review.basis import Basis
from tracking.engine.context.review.memo import Memo
from tracking.engine.references import LEAST_QUALITY, References

WEIGHT_NOISE, LIKENESS_NOISE = 0.8, 0.8  # in the fit's steps, and in log-odds

NewFaces = tuple[tuple[int, int], ...]
"""Places in the cast, and tracks whose faces now serve as their pictures. Newcomers follow the run's cast."""


class Namers:
    """Keeps only its latest work, so that memory does not grow with the film."""

    def __init__(self, basis: Basis, weights: Weights, memo: Memo) -> None:
        self.weights, self.spans = weights, split(basis.analysis)
        self.pictures = len(basis.references.owners)
        self.survey = _surveyed(basis, weights, memo)
        self.part = lru_cache(2)(self._part)
        self.opinion = lru_cache(128)(self._opinion)

    def _part(self, window: int, faces: NewFaces) -> Part:
        tracks, references = self.survey.analysis.tracks, self.survey.references
        for place, track in faces:
            face, quality = tracks["face"][track].astype(np.float32), tracks["quality"][track]
            references = references.plus(place, face, max(quality, LEAST_QUALITY))
        return replace(self.survey, references=references).part(self.spans[window])

    def _opinion(
        self, window: int, faces: NewFaces, sought: frozenset[int], seed: int, constraints: Constraints
    ) -> Naming:
        part, random = self.part(window, faces).seeking(sought), np.random.default_rng(seed)
        weights = self.weights.moved(random.normal(0, WEIGHT_NOISE, len(START)))
        # New faces get none, so that an opinion's noise is the same with and without them.
        nodes = len(part.window.sizes) - len(faces)
        noise = random.standard_normal((nodes, nodes), np.float32) * np.float32(LIKENESS_NOISE)
        noise = (noise + noise.T) * np.float32(0.5**0.5)
        return part.name(weights, constraints, np.pad(noise, (0, len(faces))))


def _surveyed(basis: Basis, weights: Weights, memo: Memo) -> Survey:
    """The memo holds no picture's embedding, which has to go when the picture is erased."""
    pictures, columns = basis.references, ("owners", "faces", "qualities")

    def survey() -> arrays.Arrays:
        found = Survey.of(basis.analysis, pictures, weights, basis.pinned)
        learnt = {name: getattr(found.references, name)[len(pictures.owners) :] for name in columns}
        return learnt | {"anchors": np.array(list(found.anchors.items()), np.int64)}

    table = memo("survey", survey)
    owners, faces, qualities = (np.concatenate([getattr(pictures, name), table[name]]) for name in columns)
    references = References(owners, faces, qualities, pictures.distances)
    return Survey(basis.analysis, references, dict(table["anchors"].tolist()), basis.pinned)
