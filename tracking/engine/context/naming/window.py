"""A few minutes of tracks, compared with each other and with the characters' faces.

Clothes and company mean something only nearby, so a film is named a window at a time, in linear time.
"""

import math
from functools import cached_property
from itertools import pairwise

import numpy as np

from tracking.engine import boxes
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.analysis.sightings import CLEAR_FACE
from tracking.engine.context.naming.references import References
from tracking.engine.context.naming.weights import Weights
from tracking.engine.models.embedders import unit
from tracking.engine.types import Floats

MOST_TRACKS = 320
SHARED = 0.9
FEW = 4  # estimates from about this many tracks are only half believed
USUAL_STRANGER_COSINE = 0.15


def split(analysis: Analysis) -> list[slice]:
    edges = np.linspace(0, len(analysis), math.ceil(len(analysis) / MOST_TRACKS) + 1).astype(int)
    return [slice(start, stop) for start, stop in pairwise(edges.tolist())]


def realness(analysis: Analysis) -> Floats:
    """The log-odds that each track is a person, rather than a hand, a sleeve at the edge or a thing."""
    body = analysis.mean("body")
    at_side = (body[:, 0] < 0.02) | (body[:, 2] > 0.98)
    scores = 5.5 * analysis.mean("body_score") + 3.8 * analysis.mean("face_score")
    return np.asarray(scores - 1.8 * at_side + 0.4 * np.log(analysis.tracks["length"] / 5) - 1.9, np.float32)


def probability(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


class Window:
    """Its nodes are its tracks, then the reference faces."""

    def __init__(self, analysis: Analysis, span: slice, real: Floats, references: References) -> None:
        self.analysis, self.span, self.references = analysis, span, references
        self.tracks = span.stop - span.start
        self.realness, self.shots = real[span], analysis.shots[span]
        self.starts, self.ends = (
            analysis.clock.edges[side[span]] for side in (analysis.first, analysis.last)
        )
        self._lengths = analysis.tracks["length"][span]
        self.sizes = self._extend(np.sqrt(self._lengths.clip(max=8) / 8) * probability(self.realness), 1)
        self.qualities = np.concatenate([analysis.tracks["quality"][span], references.qualities])
        self.faces = np.vstack([self._vectors("face"), references.faces])

    def likeness(self, weights: Weights) -> Floats:
        """For each pair of nodes, the log-odds that they are one person."""
        terms = self._terms
        total = weights.face * terms["face"] - weights.face_doubt * terms["trust"]
        for name in ("torso", "figure", "body", "continuity"):
            total[: self.tracks, : self.tracks] += getattr(weights, name) * terms[name]
        return np.asarray(total)

    @cached_property
    def _terms(self) -> dict[str, Floats]:
        trust = np.outer(self.qualities, self.qualities) ** 0.75
        sizes, framing = self.sizes[: self.tracks], self._framing()
        return {
            "trust": trust,
            "face": trust * _similarity(self.faces, self.sizes, self.qualities[:, None]),
            "torso": _similarity(self._vectors("torso"), sizes),
            "figure": _similarity(self._vectors("figure"), sizes, framing),
            "body": _similarity(self._vectors("body"), sizes, framing),
            "continuity": self._continuity(),
        }

    @cached_property
    def conflicts(self) -> Floats:
        """For each pair of nodes, how surely they were seen at once as two people: up to 3."""
        rows = slice(*self.analysis.bounds[[self.span.start, self.span.stop]])
        order = np.argsort(self.analysis.sightings["frame"][rows], kind="stable") + rows.start
        frames, bodies, scores = (
            self.analysis.sightings[name][order] for name in ("frame", "body", "face_score")
        )
        owners = self.analysis.owners[order] - self.span.start
        counts = np.zeros((len(self.sizes),) * 2, np.float32)
        for lag in range(1, np.unique_counts(frames).counts.max()):
            one = np.flatnonzero(frames[lag:] == frames[:-lag])
            other = one + lag
            two_faces = np.minimum(scores[one], scores[other]) >= CLEAR_FACE
            # One box inside another is often the same person found twice.
            nested = boxes.nesting(bodies[one], bodies[other]) > 0.75
            np.add.at(counts, (owners[one], owners[other]), np.select([two_faces, nested], [3, -0.5], 1))
        lengths, real = self._extend(self._lengths, 1), self._extend(probability(self.realness), 1)
        shorter = np.minimum.outer(lengths, lengths).clip(3, 8)
        return np.asarray(((counts + counts.T) / shorter).clip(0, 3) * np.minimum.outer(real, real))

    @cached_property
    def stranger_cosine(self) -> float:
        """How alike different people's faces are, for this cast and this model: seen at once, or named apart."""
        apart = self.conflicts.clip(max=1)
        owners = self.references.owners
        apart[self.tracks :, self.tracks :] = owners[:, None] != owners
        weights = apart * np.outer(self.qualities, self.qualities)
        prior = 2
        return float(
            ((weights * (self.faces @ self.faces.T)).sum() + prior * USUAL_STRANGER_COSINE)
            / (weights.sum() + prior)
        )

    def _continuity(self) -> Floats:
        """Near 1 where one track starts just where and when the other ends, in one shot."""
        bodies, bounds = self.analysis.sightings["body"], self.analysis.bounds
        place = boxes.overlap(bodies[bounds[1:][self.span] - 1], bodies[bounds[:-1][self.span]])
        wait = self.starts - self.ends[:, None]
        follows = place * np.exp(-abs(wait) / 2) * (self.shots == self.shots[:, None])
        return np.asarray(np.maximum(follows, follows.T), np.float32)

    def _vectors(self, name: str) -> Floats:
        return self.analysis.tracks[name][self.span].astype(np.float32)

    def _extend(self, values: np.ndarray, for_references: float) -> Floats:
        return np.concatenate([values, np.full(len(self.references.owners), for_references)]).astype(
            np.float32
        )

    def _framing(self) -> Floats:
        """How each track is framed, from full figure to close-up."""
        body, face = (boxes.sizes(self.analysis.mean(part)[self.span]) for part in ("body", "face"))
        return np.stack([np.log(body[:, 0] / body[:, 1]), face[:, 1] / body[:, 1]], 1)


def _similarity(vectors: Floats, sizes: Floats, nuisance: Floats | None = None) -> Floats:
    """Cosines, without what the window's vectors share (light, grain, the model's bias).

    Nor with what the columns of `nuisance` predict: all blurred faces look alike, as do all close-ups.
    """
    present = vectors.any(1)[:, None]
    weights = sizes * present[:, 0]
    rest = (vectors - SHARED * (weights @ vectors) / (weights.sum() + FEW)) * present
    if nuisance is not None and present.any():
        known = nuisance[present[:, 0]]
        causes = (nuisance - known.mean(0)) / (known.std(0) + 0.05) * present
        rest -= causes @ np.linalg.solve(causes.T @ causes + FEW * np.eye(causes.shape[1]), causes.T @ rest)
    rest = unit(rest)
    return rest @ rest.T
