"""For each pair of a window's nodes, the log-odds that they are one person."""

import numpy as np

from tracking.engine import boxes
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window
from tracking.engine.models.embedders import unit
from tracking.engine.types import Floats

SHARED = 0.9
FEW = 4  # an estimate from this many tracks is half believed
NEIGHBOURS = 6
NEUTRAL_FIGURE, NEUTRAL_TORSO = 0.65, 0.6  # cosines that say nothing either way


class Likeness:
    """Holds the comparisons, which don't depend on the weights."""

    def __init__(self, window: Window) -> None:
        self.window = window
        figures, torsos, sizes = (
            window.vectors("figure"),
            window.vectors("torso"),
            window.sizes[: window.tracks],
        )
        body, face = (boxes.sizes(window.mean(part)) for part in ("body", "face"))
        framing = np.stack([np.log(body[:, 0] / body[:, 1]), face[:, 1] / body[:, 1]], 1)
        self._trust = np.outer(window.qualities, window.qualities) ** 0.75
        self._face = self._trust * _relative(window.faces, window.sizes, window.qualities[:, None])
        self._torso, self._figure = _relative(torsos, sizes), _relative(figures, sizes, framing)
        self._body = _relative(window.vectors("body"), sizes, framing)
        self._outright_figure = _outright(figures, NEUTRAL_FIGURE)
        self._outright_torso = _outright(torsos, NEUTRAL_TORSO)
        self._continuity = _continuity(window)

    def weigh(self, weights: Weights) -> Floats:
        tracks = (slice(self.window.tracks),) * 2
        total = weights.face * self._face
        total[tracks] += (
            weights.torso * self._torso + weights.figure * self._figure + weights.body * self._body
        )
        total[tracks] += weights.continuity * self._continuity
        total += weights.neighbours * self._among_neighbours(total) - weights.face_doubt * self._trust
        total[tracks] += weights.outright_figure * self._outright_figure
        total[tracks] += weights.outright_torso * self._outright_torso
        return np.asarray(total, np.float32)

    def _among_neighbours(self, direct: Floats) -> Floats:
        """Cosines again, once each node has become the sum of the few that are most like it."""
        rank = -min(NEIGHBOURS, len(direct))
        nearest = direct >= np.partition(direct, rank, 1)[:, rank, None]
        blend = nearest * direct.clip(0) * self.window.sizes
        products = blend @ direct @ blend.T
        lengths = np.sqrt(products.diagonal().clip(1e-6))
        return np.asarray((products / np.outer(lengths, lengths)).clip(-1, 1))


def _relative(vectors: Floats, sizes: Floats, nuisance: Floats | None = None) -> Floats:
    """Cosines, without what the window's vectors share (light, grain, the model's bias).

    Nor with what the columns of `nuisance` predict: all blurred faces look alike, as do all close-ups.
    """
    present = np.any(vectors, 1, keepdims=True)
    shares = sizes * present.ravel()
    rest = (vectors - SHARED * (shares @ vectors) / (shares.sum() + FEW)) * present
    if nuisance is not None and present.any():
        known = nuisance[present.ravel()]
        causes = (nuisance - known.mean(0)) / (known.std(0) + 0.05) * present
        ridge = FEW * np.eye(causes.shape[1], dtype=np.float32)
        rest -= causes @ np.linalg.solve(causes.T @ causes + ridge, causes.T @ rest)
    rest = unit(rest)
    return np.asarray(rest @ rest.T)


def _outright(vectors: Floats, neutral: float) -> Floats:
    present = vectors.any(1)
    return np.asarray((vectors @ vectors.T - neutral) * np.outer(present, present))


def _continuity(window: Window) -> Floats:
    """Near 1 where one track starts just where and when the other ends, in one shot."""
    bodies, bounds = window.analysis.sightings["body"], window.analysis.bounds
    place = boxes.overlap(bodies[bounds[1:][window.span] - 1], bodies[bounds[:-1][window.span]])
    wait = abs(window.starts - window.ends[:, None])
    follows = place * np.exp(-wait / 2) * (window.shots == window.shots[:, None])
    return np.asarray(np.maximum(follows, follows.T), np.float32)
