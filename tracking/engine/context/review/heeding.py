"""Whether a naming agrees with a claim, and how an opinion that does not is made to.

`spans` holds the frames of a window's tracks, as `track_spans` gives them.
"""

import numpy as np

from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming.part import Constraints
from tracking.engine.context.review.claims import Claim, RangeClaim, TrackClaim, cover
from tracking.engine.types import Floats, Ints

MOST_OF = 0.4  # the share of a range at which tracks fill most of it, once gaps are bridged
SURELY_ANOTHER, FAINTEST_FIT = 0.9, 0.01


def agrees(names: Ints, claim: Claim, spans: np.ndarray) -> bool:
    if isinstance(claim, TrackClaim):
        return bool(names[claim.track] == claim.place)
    return bool(_shares(claim, spans) @ (names == claim.place) > MOST_OF) == claim.present


def spoken_for(names: Ints, claims: list[Claim], place: int, spans: np.ndarray) -> np.ndarray:
    """The tracks that can't be given this name without going against a claim."""
    closed = np.zeros(len(names), bool)
    for claim in claims:
        if isinstance(claim, TrackClaim):
            closed[claim.track] |= claim.place != place
        elif claim.present != (claim.place == place):
            closed |= (_shares(claim, spans) > 0) & ((names == claim.place) | (not claim.present))
    return closed


def with_name(old: Constraints, track: int, place: int, characters: int) -> Constraints:
    everyone = {(track, each) for each in range(characters)}
    if place == NOBODY:
        return Constraints(old.named - everyone, old.banned | everyone)
    return Constraints(old.named - everyone | {(track, place)}, old.banned - everyone)


def with_no(old: Constraints, claim: RangeClaim, spans: np.ndarray) -> Constraints:
    shares = _shares(claim, spans)
    inside = shares * (claim.frames.end - claim.frames.start) > np.diff(spans)[:, 0] / 2
    banned = {(track, claim.place) for track in np.flatnonzero(inside & (shares > 1 / 3)).tolist()}
    return Constraints(old.named - banned, old.banned | banned)


def with_yes(old: Constraints, claim: RangeClaim, spans: np.ndarray, chances: Floats) -> Constraints:
    """The character may be there undetected, so a track that is unlike them is left alone."""
    shares = _shares(claim, spans)
    fit = shares * chances[:, claim.place] * (shares >= MOST_OF)
    fit[np.delete(chances, claim.place, 1).sum(1) > SURELY_ANOTHER] = 0
    fit[[track for track, place in old.banned if place == claim.place]] = 0
    if fit.max() <= FAINTEST_FIT:
        return old
    return old._replace(named=with_name(old, int(fit.argmax()), claim.place, chances.shape[1]).named)


def _shares(claim: RangeClaim, spans: np.ndarray) -> Floats:
    return np.asarray(cover(spans, np.array([claim.frames]))[0])
