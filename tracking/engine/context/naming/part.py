"""Naming the tracks of one window."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tracking.engine import arrays
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming.forest import widest_paths
from tracking.engine.context.naming.grouping import Groups
from tracking.engine.context.naming.leftovers import Leftovers
from tracking.engine.context.naming.likeness import Likeness
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window
from tracking.engine.types import Evidence, Floats, Ints

EVIDENCE: tuple[Evidence, ...] = ("face", "track", "appearance", "context")
FACE, TRACK, APPEARANCE, CONTEXT = range(4)
SAME_FACE = 0.45  # a face match from which the face counts as a track's evidence
BAN_HANDICAP = 2.0  # log-odds by which a track must be more like a banned one, to lose its name too


class Constraints(NamedTuple):
    """Pairs of a track and a place in the cast. Naming never goes against them."""

    named: frozenset[tuple[int, int]] = frozenset()
    banned: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Naming:
    """For each track."""

    names: Ints
    """A place in the cast, or NOBODY."""
    chances: Floats
    """Tracks x characters: how likely each name is."""
    evidence: Ints
    """A place in EVIDENCE."""

    @classmethod
    def joined(cls, parts: Sequence["Naming"]) -> "Naming":
        return cls(**arrays.join([vars(part) for part in parts]))

    @property
    def characters(self) -> int:
        return int(self.chances.shape[1])

    def among(self, characters: int) -> "Naming":
        """For a cast that has grown."""
        return replace(self, chances=np.pad(self.chances, [(0, 0), (0, characters - self.characters)]))

    def taking(self, other: "Naming", tracks: np.ndarray) -> "Naming":
        """A copy, which has these tracks as `other` has them."""
        columns = {name: column.copy() for name, column in vars(self).items()}
        for name, column in columns.items():
            column[tracks] = vars(other)[name][tracks]
        return Naming(**columns)


@dataclass(frozen=True)
class Part:
    """One window, with the tracks that pictures name. Tracks are numbered within it."""

    likeness: Likeness
    anchors: dict[int, int]
    pinned: dict[int, int]
    in_video: frozenset[int]
    """The characters with an anchor or a pin anywhere."""

    @property
    def window(self) -> Window:
        return self.likeness.window

    def seeking(self, places: Collection[int]) -> "Part":
        return replace(self, in_video=self.in_video.union(places))

    def name(
        self, weights: Weights, constraints: Constraints | None = None, noise: Floats | int = 0
    ) -> Naming:
        """`noise` is added to every pair's likeness."""
        constraints, likeness = constraints or Constraints(), self.likeness.weigh(weights) + noise
        banned = np.zeros((self.window.tracks, self.window.references.characters), bool)
        for cell in constraints.banned:
            banned[cell] = True
        given = {
            track: place for track, place in (self.anchors | self.pinned).items() if not banned[track, place]
        }
        named = dict(sorted(constraints.named))
        given |= named
        naming = _name(self.group(likeness, weights, given, banned), banned, weights)
        if (also := self._as_banned(likeness, naming, given, banned)).any():
            naming = _name(self.group(likeness, weights, given, banned | also), banned | also, weights)
        for track, place in (self.pinned | named).items():
            naming.chances[track, place] = naming.names[track] == place
        return naming

    def group(self, likeness: Floats, weights: Weights, given: dict[int, int], banned: np.ndarray) -> Groups:
        groups = Groups(self.window, likeness, weights)
        for track, place in sorted(given.items()):
            groups.join(groups.characters[place], track)
        # A track with a name ruled out stays alone, so that it can't take that name from a whole group.
        eligible = (self.window.realness > weights.real_above) & ~banned.any(1)
        groups.agglomerate(eligible, np.isin(np.arange(banned.shape[1]), [*self.in_video, *given.values()]))
        return groups

    def _as_banned(
        self, likeness: Floats, naming: Naming, given: dict[int, int], banned: np.ndarray
    ) -> np.ndarray:
        """Tracks take on the bans of one that they are clearly more like than their name's own sources."""
        window, also = self.window, np.zeros_like(banned)
        for place in np.flatnonzero(banned.any(0)).tolist():
            sources = [*(track for track in given if given[track] == place)]
            sources += (window.tracks + np.flatnonzero(window.references.owners == place)).tolist()
            refused = np.flatnonzero(banned[:, place] & (window.realness > 0))
            open_tracks = np.setdiff1d(np.flatnonzero(naming.names == place), sources)
            nodes = np.concatenate([open_tracks, refused, sources])
            against, known = np.isin(nodes, refused), ~np.isin(nodes, open_tracks)
            parents = widest_paths(likeness[np.ix_(nodes, nodes)], known, BAN_HANDICAP * against)
            while (parents != parents[parents]).any():
                parents = parents[parents]
            roots = parents[: len(open_tracks)]
            also[open_tracks[against[roots]]] = banned[nodes[roots[against[roots]]]]
        return also


def _name(groups: Groups, banned: np.ndarray, weights: Weights) -> Naming:
    heads, left = groups.head_of[: groups.window.tracks].copy(), ~groups.named().any(1)
    odds, evidence = _support(groups)
    leftovers = Leftovers(groups, weights, banned)
    odds[left], evidence[left] = leftovers.name()[np.searchsorted(leftovers.heads, heads[left])], CONTEXT
    stakes, named = np.exp(odds.clip(max=30)), groups.named()
    return Naming(
        np.where(named.any(1), named.argmax(1), NOBODY),
        stakes / (1 + stakes.sum(1, keepdims=True)),
        evidence,
    )


def _support(groups: Groups) -> tuple[Floats, Ints]:
    """For tracks that joined a character: the odds from their closest fellows, and which evidence led."""
    window, tracks = groups.window, groups.window.tracks
    fellows = groups.head_of[:tracks, None] == groups.head_of
    np.fill_diagonal(fellows, False)
    closest = np.sort(np.where(fellows, groups.likeness[:tracks], 0), 1)[:, -3:].mean(1)
    match = (
        fellows * window.face_matches[:tracks] * np.sqrt(window.qualities * window.qualities[:tracks, None])
    ).max(1)
    odds = np.minimum(closest / 2 + 3 * match, window.realness + 1).clip(0)
    return np.where(groups.named(), odds[:, None], -np.inf), np.where(match > SAME_FACE, FACE, APPEARANCE)
