"""What to ask a person: the stretches whose answers are expected to mend the most time."""

from collections.abc import Sequence

import numpy as np

from annotations.timeline.clock import FrameClock
from tracking.engine.arrays import Arrays
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.window import probability
from tracking.engine.context.review.claims import cover
from tracking.engine.context.review.panel import Panel
from tracking.engine.context.review.sitting import Sitting
from tracking.engine.types import Answer, Floats, PredictedSlot

SHORTEST_SECONDS, LONGEST_SECONDS = 0.3, 9
SPREAD_WORTH = 0.5  # of the time that stands or falls with a stretch, beside the stretch's own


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


def unanswered(rows: np.ndarray, answers: Sequence[Answer]) -> np.ndarray:
    """Of one character's stretches."""
    answered = np.array([answer.frames for answer in answers]).reshape(-1, 2)
    return np.asarray(rows[cover(answered, rows[:, :2]).sum(1) < 0.5])


def weigh(panel: Panel, sitting: Sitting, rows: Sequence[np.ndarray], clock: FrameClock) -> Arrays:
    """`rows` holds each character's `stretches` in the panel's window.

    Gives their `worth`, `place` in the cast, `frames`, and the `track` that would be the character, or -1.
    """
    places, table = np.repeat(np.arange(len(rows)), list(map(len, rows))), np.concatenate(rows)
    vote, names, named = sitting.vote(len(rows)), sitting.shown.names, table[:, 2] == 1
    shares, theirs = cover(panel.spans, table[:, :2]), names == places[:, None]
    seconds = np.diff(clock.edges[table[:, :2]])[:, 0]
    present = np.hstack([vote.named[..., place] @ shares[places == place].T for place in range(len(rows))])
    present = present.clip(max=1)
    faceless = (shares * (panel.faceless * (names == NOBODY))).max(1)
    own_face = (shares * theirs * sitting.own_face).sum(1).clip(-1, 1)
    wrong = _chance_of_wrong(named, vote.says @ present, seconds, faceless, own_face)
    worth = wrong * (seconds + SPREAD_WORTH * _linked(abs(present - named), vote.says, wrong * seconds))
    fits = shares * np.where(named[:, None], theirs, vote.shares.T[places])
    tracks = np.where(fits.max(1) > 0.1, fits.argmax(1) + panel.tracks.start, -1)
    return {"worth": worth, "place": places, "frames": table[:, :2], "track": tracks}


def _chance_of_wrong(
    named: np.ndarray, voted: Floats, seconds: Floats, faceless: Floats, own_face: Floats
) -> Floats:
    """Two logistic regressions, whose rounded coefficients come from the benchmark clips."""
    vote = np.log((voted + 0.03) / (1.03 - voted))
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
