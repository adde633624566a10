"""Naming one window many times under slightly different weights. Where they differ, it is in doubt.

Each opinion takes a person's claims in turn, and changes only if it went against one. The naming that
the user sees changes only by a claim that goes against it, and only where that claim swings the vote.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine import arrays
from tracking.engine.context.naming.part import CONTEXT, SAME_FACE, Constraints, Naming, Part
from tracking.engine.context.naming.window import probability
from tracking.engine.context.review import heeding
from tracking.engine.context.review.claims import Claim, Hint, TrackClaim
from tracking.engine.context.review.explaining import explain
from tracking.engine.context.review.memo import Memo
from tracking.engine.context.review.namers import Namers, NewFaces
from tracking.engine.context.review.sitting import Opinion, Sitting
from tracking.engine.context.review.voting import swung
from tracking.engine.discovery.matching import face_weights
from tracking.engine.types import Floats

OPINIONS = 32
WRONG_ONCE = 0.6  # what is left of an opinion's say after each claim that it went against


class Panel:
    """Tracks are numbered within the window. `spans` holds the frames of all the film's."""

    def __init__(self, window: int, namers: Namers, spans: np.ndarray, memo: Memo) -> None:
        self._window, self._namers, self._memo = window, namers, memo
        self.tracks = namers.spans[window]
        self.spans = spans[self.tracks]
        table = memo((window, "opening"), self._open)
        self.opening, self.reasons = Sitting.read(table, ()), arrays.under("reasons", table)
        self.faceless: Floats = table["faceless"]
        """How surely each track is a person who shows no face."""

    def reaches(self, frames: Slot) -> bool:
        return bool(frames.start < self.spans[:, 1].max() and frames.end > self.spans[0, 0])

    def convened(self, sitting: Sitting) -> Sitting:
        """With opinions. Only hints can have changed a sitting that has none."""
        if sitting.opinions:
            return sitting
        hinted = sitting.shown.names != self.opening.shown.names
        opinions = [Opinion(seed, names) for seed, names in enumerate(self._first_opinions)]
        return replace(sitting, opinions=_overruled(opinions, sitting.shown, hinted))

    def hear(self, sitting: Sitting, heard: Claim | Hint, faces: NewFaces) -> Sitting:
        history = (*sitting.history, (heard, faces))

        def work() -> arrays.Arrays:
            part = self._namers.part(self._window, faces)
            shown = sitting.shown.among(part.window.references.characters)
            before = replace(sitting, history=history, shown=shown)
            if isinstance(heard, Hint):
                after = self._follow(before, heard, part)
            else:
                after = self._weigh(self.convened(before), heard)
            return replace(after, own_face=_own_face(part, after.shown)).table()

        return Sitting.read(self._memo((self._window, history), work), history)

    @cached_property
    def _first_opinions(self) -> np.ndarray:
        """Opinions x tracks. They are most of a review's work."""

        def work() -> arrays.Arrays:
            names = [self._name(self.opening, seed, Constraints()).names for seed in range(OPINIONS)]
            return {"names": np.array(names, np.int16)}

        return self._memo((self._window, "opinions"), work)["names"]

    def _open(self) -> arrays.Arrays:
        part, weights = self._namers.part(self._window, ()), self._namers.weights
        naming, window = part.name(weights), part.window
        return {
            **Sitting((), naming, _own_face(part, naming)).table(),
            **arrays.prefixed("reasons", explain(part, naming, weights, self._namers.pictures)),
            "faceless": probability(window.realness) * (1 - window.qualities[: window.tracks]),
        }

    def _follow(self, sitting: Sitting, hint: Hint, part: Part) -> Sitting:
        """One naming shows which tracks the newest face brings along. All opinions take its word."""
        naming, shown = part.seeking({hint.place, *sitting.found}).name(self._namers.weights), sitting.shown
        turned = (naming.names == hint.place) & (shown.names != hint.place)
        turned &= ~heeding.spoken_for(shown.names, sitting.claims, hint.place, self.spans)
        # Among a film's strangers, some always fit a name that nobody else claims.
        window = part.window
        says = face_weights(window.qualities[: window.tracks]) * turned
        if says @ window.face_matches[: window.tracks, -1] <= SAME_FACE * says.sum():
            return sitting
        opinions = _overruled(sitting.opinions, naming, turned)
        return replace(sitting, shown=shown.taking(naming, turned), opinions=opinions)

    def _weigh(self, sitting: Sitting, claim: Claim) -> Sitting:
        shown = sitting.shown
        after = replace(sitting, opinions=[self._heed(sitting, one) for one in sitting.opinions])
        if heeding.agrees(shown.names, claim, self.spans):
            return after
        shown = swung(shown, sitting.vote(shown.characters), after.vote(shown.characters))
        for track, place in (one for one in sitting.claims if isinstance(one, TrackClaim)):
            shown.names[track], shown.evidence[track] = place, CONTEXT
            shown.chances[track] = np.arange(shown.characters) == place
        return replace(after, shown=shown)

    def _heed(self, sitting: Sitting, opinion: Opinion) -> Opinion:
        """The newest claim may undo an older one that the opinion had merely agreed with."""
        claims = sitting.claims
        for claim in (claims[-1], *claims):
            number, names = claims.index(claim), opinion.names
            if number not in opinion.heeded and not heeding.agrees(names, claim, self.spans):
                constraints = self._constrained(sitting, opinion, claim)
                if constraints != opinion.constraints:
                    names = self._name(sitting, opinion.seed, constraints).names
                opinion = Opinion(
                    opinion.seed, names, constraints, opinion.say * WRONG_ONCE, opinion.heeded | {number}
                )
        return opinion

    def _constrained(self, sitting: Sitting, opinion: Opinion, claim: Claim) -> Constraints:
        old = opinion.constraints
        if isinstance(claim, TrackClaim):
            return heeding.with_name(old, claim.track, claim.place, sitting.shown.characters)
        if claim.present:
            return heeding.with_yes(old, claim, self.spans, self._name(sitting, opinion.seed, old).chances)
        # As often as a wrong name, a no means that the character comes late or leaves early.
        return old if opinion.seed % 2 else heeding.with_no(old, claim, self.spans)

    def _name(self, sitting: Sitting, seed: int, constraints: Constraints) -> Naming:
        return self._namers.opinion(self._window, sitting.faces, sitting.found, seed, constraints)


def _overruled(opinions: list[Opinion], naming: Naming, tracks: np.ndarray) -> list[Opinion]:
    return [replace(one, names=np.where(tracks, naming.names, one.names)) for one in opinions]


def _own_face(part: Part, naming: Naming) -> Floats:
    window = part.window
    own = naming.names[:, None] == window.references.owners
    best = np.where(own, window.face_matches[: window.tracks, window.tracks :], -np.inf).max(1)
    return np.asarray(np.where(own.any(1), best, 0) * window.qualities[: window.tracks])
