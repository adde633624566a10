"""Naming one window many times under slightly different weights. Where they differ, it is in doubt.

Each opinion takes a person's claims in turn, and changes only if it went against one. The naming that
the user sees changes only by a claim that goes against it, and only where that claim swings the vote.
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
WRONG_ONCE = 0.6  # what is left of an opinion's say after each claim that it went against
CLEAR_LEAD, SWING = 0.1, 0.3  # the lead in the vote that a new name needs, and how far it must have grown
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

    @classmethod
    def of(cls, opinions: list[Opinion]) -> "Vote":
        says = np.array([opinion.say for opinion in opinions], np.float32)
        names = np.stack([opinion.naming.names for opinion in opinions])
        return cls(names[..., None] == np.arange(opinions[0].naming.chances.shape[1]), says / says.sum())

    @property
    def shares(self) -> Floats:
        """Tracks x characters, and then a column for nobody, which NOBODY indexes."""
        shares = np.tensordot(self.says, self.named, 1)
        return np.column_stack([shares, 1 - shares.sum(1)])


@dataclass(frozen=True)
class Sitting:
    """The panel after some claims, and the naming that the user then sees."""

    opinions: list[Opinion]
    shown: Naming


class Panel:
    """Tracks are numbered within the window. It remembers its recent votes, so one more claim is quick."""

    def __init__(self, part: Part, weights: Weights, spans: np.ndarray) -> None:
        self.part, self.spans, self._weights = part, spans, weights
        self._own = part.name(weights)
        self._kept: dict[tuple[Claim, ...], Sitting] = {}

    def reaches(self, frames: Slot) -> bool:
        return bool(frames.start < self.spans[:, 1].max() and frames.end > self.spans[0, 0])

    def naming(self, claims: tuple[Claim, ...]) -> Naming:
        return self._after(claims).shown if claims else self._own

    def vote(self, claims: tuple[Claim, ...]) -> Vote:
        return Vote.of(self._after(claims).opinions)

    def _after(self, claims: tuple[Claim, ...]) -> Sitting:
        if () not in self._kept:
            opinions = [Opinion(seed, self._name(seed, Constraints())) for seed in range(OPINIONS)]
            self._kept[()] = Sitting(opinions, self._own)
        known = next(count for count in range(len(claims), -1, -1) if claims[:count] in self._kept)
        sitting = self._kept[claims[:known]]
        for count in range(known + 1, len(claims) + 1):
            self._kept[claims[:count]] = sitting = self._hear(sitting, claims[:count])
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(filter(None, self._kept))]
        return sitting

    def _hear(self, sitting: Sitting, claims: tuple[Claim, ...]) -> Sitting:
        """`sitting` has heard all the claims but the last."""
        opinions = [self._heed(opinion, claims) for opinion in sitting.opinions]
        if self._agrees(sitting.shown, claims[-1]):
            return Sitting(opinions, sitting.shown)
        shown = _swung(sitting.shown, Vote.of(sitting.opinions), Vote.of(opinions))
        for claim in claims:
            if isinstance(claim, TrackClaim):
                shown.names[claim.track] = claim.place
                shown.chances[claim.track] = np.arange(shown.chances.shape[1]) == claim.place
                as_found = self._own.names[claim.track] == claim.place
                shown.evidence[claim.track] = self._own.evidence[claim.track] if as_found else CONTEXT
        return Sitting(opinions, shown)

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
            # As often as a wrong name, a no means that the character comes late or leaves early.
            if opinion.seed % 2:
                return old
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


def _swung(naming: Naming, before: Vote, after: Vote) -> Naming:
    """A copy, with new names for the tracks on which the vote has clearly turned."""
    names, chances, evidence = (column.copy() for column in vars(naming).values())
    tracks, best = np.arange(len(names)), after.shares.argmax(1)
    old_lead, lead = (
        shares[tracks, best] - shares[tracks, names] for shares in (before.shares, after.shares)
    )
    swung = (lead > CLEAR_LEAD) & (lead - old_lead > SWING)
    names[swung] = np.where(best == chances.shape[1], NOBODY, best)[swung]
    chances[swung], evidence[swung] = after.shares[swung, :-1], APPEARANCE
    return Naming(names, chances, evidence)
