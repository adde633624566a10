"""Naming one window many times under slightly different weights. Where they differ, it is in doubt.

Each opinion takes a person's claims in turn, and changes only if it went against one. The naming that
the user sees changes only where the claims have swung the vote, so an answer disturbs nothing unrelated.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming.part import APPEARANCE, CONTEXT, Constraints, Naming, Part
from tracking.engine.context.naming.weights import START, Weights
from tracking.engine.context.review.claims import Claim, TrackClaim, cover
from tracking.engine.types import Floats

OPINIONS = 32
WEIGHT_NOISE, LIKENESS_NOISE = 0.8, 0.8  # in the fit's steps, and in log-odds
WRONG_ONCE = 0.4  # what is left of an opinion's say after each claim that it went against
SWING = 0.3  # the change in the vote's margin from which a track changes its name
MOST_OF = 0.4  # the share of a range at which tracks fill most of it, once gaps are bridged
SURELY_ANOTHER, FAINTEST_FIT = 0.9, 0.01
MOST_KEPT = 64


@dataclass(frozen=True)
class Opinion:
    seed: int
    naming: Naming
    constraints: Constraints = field(default_factory=Constraints)
    say: float = 1
    heeded: frozenset[Claim] = frozenset()


@dataclass(frozen=True)
class Vote:
    named: np.ndarray
    """Opinions x tracks x characters."""
    says: Floats
    """They sum to 1."""

    @property
    def shares(self) -> Floats:
        """Tracks x characters, and then a column for nobody, which NOBODY indexes."""
        shares = np.tensordot(self.says, self.named, 1)
        return np.column_stack([shares, 1 - shares.sum(1)])


class Panel:
    """Tracks are numbered within the window. It remembers its recent votes, so one more claim is quick."""

    def __init__(self, part: Part, weights: Weights, spans: np.ndarray) -> None:
        self.part, self.spans, self._weights = part, spans, weights
        self._own = part.name(weights)
        self._kept: dict[tuple[Claim, ...], list[Opinion]] = {}

    def reaches(self, frames: Slot) -> bool:
        return bool(frames.start < self.spans[:, 1].max() and frames.end > self.spans[0, 0])

    def naming(self, claims: tuple[Claim, ...]) -> Naming:
        if not claims:
            return self._own
        before, after = self.vote(()).shares, self.vote(claims).shares
        names, chances, evidence = (column.copy() for column in vars(self._own).values())
        tracks, best = np.arange(len(names)), after.argmax(1)
        swing = after - before
        swung = (after[tracks, best] > after[tracks, names]) & (
            swing[tracks, best] - swing[tracks, names] > SWING
        )
        names[swung] = np.where(best == chances.shape[1], NOBODY, best)[swung]
        chances[swung], evidence[swung] = after[swung, :-1], APPEARANCE
        for claim in claims:
            if isinstance(claim, TrackClaim):
                evidence[claim.track] = (
                    evidence[claim.track] if self._own.names[claim.track] == claim.place else CONTEXT
                )
                names[claim.track], chances[claim.track] = (
                    claim.place,
                    np.arange(chances.shape[1]) == claim.place,
                )
        return Naming(names, chances, evidence)

    def vote(self, claims: tuple[Claim, ...]) -> Vote:
        opinions = self._opinions(claims)
        says = np.array([opinion.say for opinion in opinions])
        names = np.stack([opinion.naming.names for opinion in opinions])
        return Vote(
            names[..., None] == np.arange(self._own.chances.shape[1]), (says / says.sum()).astype(np.float32)
        )

    def _opinions(self, claims: tuple[Claim, ...]) -> list[Opinion]:
        if () not in self._kept:
            self._kept[()] = [Opinion(seed, self._name(seed, Constraints())) for seed in range(OPINIONS)]
        known = next(count for count in range(len(claims), -1, -1) if claims[:count] in self._kept)
        opinions = self._kept[claims[:known]]
        for count in range(known + 1, len(claims) + 1):
            self._kept[claims[:count]] = opinions = [self._heed(one, claims[:count]) for one in opinions]
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(filter(None, self._kept))]
        return opinions

    def _heed(self, opinion: Opinion, claims: tuple[Claim, ...]) -> Opinion:
        """The newest claim may undo an older one that the opinion had merely agreed with."""
        for claim in (claims[-1], *claims):
            if claim not in opinion.heeded and not self._agrees(opinion.naming, claim):
                constraints = self._constrained(opinion, claim)
                naming = (
                    opinion.naming
                    if constraints == opinion.constraints
                    else self._name(opinion.seed, constraints)
                )
                opinion = Opinion(
                    opinion.seed, naming, constraints, opinion.say * WRONG_ONCE, opinion.heeded | {claim}
                )
        return opinion

    def _agrees(self, naming: Naming, claim: Claim) -> bool:
        if isinstance(claim, TrackClaim):
            return bool(naming.names[claim.track] == claim.place)
        share = cover(self.spans, np.array([claim.frames]))[0] @ (naming.names == claim.place)
        return bool(share > MOST_OF) == claim.present

    def _constrained(self, opinion: Opinion, claim: Claim) -> Constraints:
        old, chances = opinion.constraints, opinion.naming.chances
        if isinstance(claim, TrackClaim):
            everyone = {(claim.track, place) for place in range(chances.shape[1])}
            named = {track: place for track, place in old.named.items() if track != claim.track}
            if claim.place == NOBODY:
                return Constraints(named, old.banned | everyone)
            return Constraints(named | {claim.track: claim.place}, old.banned - everyone)
        shares = cover(self.spans, np.array([claim.frames]))[0]
        if not claim.present:
            inside = shares * (claim.frames.end - claim.frames.start) > np.diff(self.spans)[:, 0] / 2
            banned = {(track, claim.place) for track in np.flatnonzero(inside & (shares > 1 / 3)).tolist()}
            return Constraints(dict(old.named.items() - banned), old.banned | banned)
        # The character may be there undetected, so a track that is unlike them is left alone.
        fit = shares * chances[:, claim.place] * (shares >= MOST_OF)
        fit[np.delete(chances, claim.place, 1).sum(1) > SURELY_ANOTHER] = 0
        fit[[track for track, place in old.banned if place == claim.place]] = 0
        if fit.max() > FAINTEST_FIT:
            return replace(old, named=old.named | {int(fit.argmax()): claim.place})
        return old

    def _name(self, seed: int, constraints: Constraints) -> Naming:
        random = np.random.default_rng(seed)
        weights = self._weights.moved(random.normal(0, WEIGHT_NOISE, len(START)))
        noise = random.standard_normal((len(self.part.window.sizes),) * 2, np.float32) * np.float32(
            LIKENESS_NOISE
        )
        return self.part.name(weights, constraints, (noise + noise.T) * np.float32(0.5**0.5))
