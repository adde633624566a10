"""A few minutes of tracks, beside the characters' faces.

Clothes and company mean something only nearby, so a film is named a window at a time, in linear time.
"""

import math
from functools import cached_property
from itertools import pairwise

import numpy as np

from tracking.engine import boxes
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.analysis.sightings import CLEAR_FACE
from tracking.engine.references import References
from tracking.engine.types import Floats

MOST_TRACKS = 240
USUAL_WEIGHT = 2  # what the model's usual distance between strangers is worth, in pairs seen here


def split(analysis: Analysis) -> list[slice]:
    edges = np.linspace(0, len(analysis), math.ceil(len(analysis) / MOST_TRACKS) + 1).astype(int)
    return [slice(start, stop) for start, stop in pairwise(edges.tolist())]


def probability(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


class Window:
    """Its nodes are its tracks, then the reference faces."""

    def __init__(self, analysis: Analysis, span: slice, references: References) -> None:
        self.analysis, self.span, self.references = analysis, span, references
        self.tracks, self.shots = span.stop - span.start, analysis.shots[span]
        self.starts, self.ends = (
            analysis.clock.edges[side[span]] for side in (analysis.first, analysis.last)
        )
        self._lengths = analysis.tracks["length"][span]
        self.realness = self._realness()
        self.sizes = self._extend(np.sqrt(self._lengths.clip(max=8) / 8) * probability(self.realness))
        """How much each node's word counts: up to 1, for a long track that is surely a person."""
        self.qualities = np.concatenate([analysis.tracks["quality"][span], references.qualities])
        self.faces = np.vstack([self.vectors("face"), references.faces])

    def mean(self, column: str) -> Floats:
        return self.analysis.means[column][self.span]

    def vectors(self, name: str) -> Floats:
        return self.analysis.tracks[name][self.span].astype(np.float32)

    def _realness(self) -> Floats:
        """The log-odds that each track is a person, rather than a hand, a sleeve at the side or a thing."""
        scores = 5.5 * self.mean("body_score") + 3.8 * self.mean("face_score")
        odds = scores - 1.8 * boxes.at_side(self.mean("body")) + 0.4 * np.log(self._lengths / 5) - 1.9
        return np.asarray(odds, np.float32)

    @cached_property
    def conflicts(self) -> Floats:
        """For each pair of nodes, how surely they were seen at once as two people: up to 3."""
        seen, rows = self.analysis.sightings, slice(*self.analysis.bounds[[self.span.start, self.span.stop]])
        order = np.argsort(seen["frame"][rows], kind="stable") + rows.start
        frames, bodies, scores = (seen[name][order] for name in ("frame", "body", "face_score"))
        owners = self.analysis.owners[order] - self.span.start
        counts = np.zeros((len(self.sizes),) * 2, np.float32)
        for lag in range(1, np.unique_counts(frames).counts.max()):
            one = np.flatnonzero(frames[lag:] == frames[:-lag])
            other = one + lag
            two_faces = np.minimum(scores[one], scores[other]) >= CLEAR_FACE
            # One box inside another is often the same person found twice.
            nested = boxes.nesting(bodies[one], bodies[other]) > 0.75
            np.add.at(counts, (owners[one], owners[other]), np.select([two_faces, nested], [3, -0.5], 1))
        lengths, real = self._extend(self._lengths), self._extend(probability(self.realness))
        shorter = np.minimum.outer(lengths, lengths).clip(3, 8)
        return np.asarray(((counts + counts.T) / shorter).clip(0, 3) * np.minimum.outer(real, real))

    @cached_property
    def face_matches(self) -> Floats:
        """For each pair of nodes: 1 for the same face, and 0 for faces as alike as strangers' are here.

        Faces seen at once, or named apart, show what that is for this cast and this model.
        """
        cosines, apart = self.faces @ self.faces.T, self.conflicts.clip(max=1)
        apart[self.tracks :, self.tracks :] = self.references.owners[:, None] != self.references.owners
        weights = apart * np.outer(self.qualities, self.qualities)
        assumed = 1 - self.references.distances.usual**2 / 2
        usual = ((weights * cosines).sum() + USUAL_WEIGHT * assumed) / (weights.sum() + USUAL_WEIGHT)
        return np.asarray((cosines - usual) / (1 - usual))

    def _extend(self, values: np.ndarray) -> Floats:
        """With a 1 for each reference face."""
        return np.concatenate([values, np.ones(len(self.references.owners))]).astype(np.float32)
