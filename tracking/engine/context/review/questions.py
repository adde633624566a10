"""What to ask a person: the stretches whose answers are expected to mend the most time."""

from collections.abc import Sequence

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.part import Naming
from tracking.engine.context.naming.window import probability
from tracking.engine.context.review.claims import Claim, RangeClaim, cover
from tracking.engine.context.review.panel import Panel
from tracking.engine.types import Floats, Ints, PredictedSlot

SHORTEST_SECONDS, LONGEST_SECONDS = 0.3, 9
SPREAD_WORTH = 0.5  # of the time that stands or falls with a stretch, beside the stretch's own

Candidate = tuple[float, int, Slot, int | None]
"""Its worth, a place in the cast, its frames, and the track that would be the character."""


def stretches(analysis: Analysis, slots: Sequence[PredictedSlot]) -> np.ndarray:
    """Rows of start, end and whether the character is named: each in one shot, and all or none named."""
    ends = np.array([edge for slot in slots for edge in slot[:2]], np.int64)
    edges, times = np.union1d(analysis.shot_edges, ends), analysis.clock.edges
    seconds = np.diff(times[edges])
    for long in np.flatnonzero(seconds > LONGEST_SECONDS).tolist():
        parts = int(np.ceil(seconds[long] / LONGEST_SECONDS))
        edges = np.append(edges, np.linspace(edges[long], edges[long + 1], parts + 1).astype(np.int64))
    edges = np.unique(edges)
    rows = np.column_stack([edges[:-1], edges[1:], np.searchsorted(ends, edges[:-1], "right") % 2])
    return np.asarray(rows[np.diff(times[edges]) > SHORTEST_SECONDS])


def weigh(
    panel: Panel, claims: tuple[Claim, ...], naming: Naming, rows: Sequence[np.ndarray]
) -> list[Candidate]:
    """`rows` holds each character's `stretches` in the panel's window."""
    rows = [_unanswered(own, place, claims) for place, own in enumerate(rows)]
    places, table = np.repeat(np.arange(len(rows)), list(map(len, rows))), np.concatenate(rows)
    vote, named = panel.vote(claims), table[:, 2] == 1
    shares = cover(panel.spans, table[:, :2])
    seconds = np.diff(panel.part.window.analysis.clock.edges[table[:, :2]])[:, 0]
    present = np.hstack([vote.named[..., place] @ shares[places == place].T for place in range(len(rows))])
    present = present.clip(max=1)
    wrong = _chance_of_wrong(panel, naming, shares, places, vote.says @ present, named, seconds)
    worth = wrong * (seconds + SPREAD_WORTH * _linked(abs(present - named), vote.says, wrong * seconds))
    fits = shares * np.where(named[:, None], naming.names == places[:, None], vote.shares.T[places])
    tracks = [int(own.argmax()) if own.max() > 0.1 else None for own in fits]
    slots = [Slot(start, end) for start, end in table[:, :2].tolist()]
    return list(zip(worth.tolist(), places.tolist(), slots, tracks, strict=True))


def _unanswered(rows: np.ndarray, place: int, claims: tuple[Claim, ...]) -> np.ndarray:
    answered = [claim.frames for claim in claims if isinstance(claim, RangeClaim) and claim.place == place]
    return rows[cover(np.array(answered), rows[:, :2]).sum(1) < 0.5] if answered else rows


def _chance_of_wrong(
    panel: Panel,
    naming: Naming,
    shares: Floats,
    places: Ints,
    voted: Floats,
    named: np.ndarray,
    seconds: Floats,
) -> Floats:
    """Two logistic regressions, whose rounded coefficients come from the benchmark clips."""
    window = panel.part.window
    quality, owners = window.qualities[: window.tracks], window.references.owners
    vote = np.log((voted + 0.03) / (1.03 - voted))
    faceless = (shares * (naming.names == NOBODY) * probability(window.realness) * (1 - quality)).max(1)
    to_pictures = window.face_matches[: window.tracks, window.tracks :]
    matches = (
        np.stack([to_pictures[:, owners == place].max(1) for place in range(owners.max() + 1)]) * quality
    )
    own_face = (shares * (naming.names == places[:, None]) * matches[places]).sum(1).clip(-1, 1)
    missed = vote - 1.1 * np.log(seconds) + 1.2 * faceless + 1.2
    right = 0.7 * vote + 1.5 * own_face - 0.5 * np.log(seconds) + 1.2
    return probability(np.where(named, -right, missed))


def _linked(dissent: Floats, says: Floats, at_stake: Floats) -> Floats:
    """For each stretch, the wrong time expected in the others that the same opinions dissent on."""
    spread = (dissent - says @ dissent) * np.sqrt(says)[:, None]
    disputed = np.flatnonzero(np.ptp(dissent, axis=0))
    scaled = spread[:, disputed] / np.sqrt((spread[:, disputed] ** 2).sum(0) + 0.02)
    together = (scaled.T @ scaled).clip(0) ** 2
    np.fill_diagonal(together, 0)
    linked = np.zeros(len(at_stake), np.float32)
    linked[disputed] = together @ at_stake[disputed]
    return linked
