"""From named tracks to slots: filling short gaps inside a shot, and reaching out to its cuts."""

from itertools import pairwise

import numpy as np

from tracking.engine import boxes
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.part import EVIDENCE, FACE, TRACK, Naming
from tracking.engine.context.naming.weights import Weights
from tracking.engine.types import PredictedSlot

AT_SIDE = 0.3  # the share of the usual patience for someone at the picture's side, who may well have left


def slots_of(analysis: Analysis, naming: Naming, character: int, weights: Weights) -> list[PredictedSlot]:
    rows = np.flatnonzero(naming.names[analysis.owners] == character)
    if not len(rows):
        return []
    rows = rows[np.argsort(analysis.sightings["frame"][rows], kind="stable")]
    frames, bodies, tracks = (
        analysis.sightings["frame"][rows],
        analysis.sightings["body"][rows],
        analysis.owners[rows],
    )
    edges, times, shots = sample_edges(analysis), analysis.clock.edges, analysis.shots[tracks]
    sample = np.searchsorted(analysis.samples, frames)
    starts, ends = edges[sample], edges[sample + 1]
    narrow = bodies[:, 2] - bodies[:, 0] < 0.25
    patience = np.where(narrow & boxes.at_side(bodies), AT_SIDE, 1)

    gaps = times[starts[1:]] - times[ends[:-1]]
    bridged = (shots[1:] == shots[:-1]) & (gaps <= weights.gap * np.maximum(patience[1:], patience[:-1]))
    cut_before, cut_after = analysis.shot_edges[shots], analysis.shot_edges[shots + 1]
    opens, closes = np.r_[True, shots[1:] != shots[:-1]], np.r_[shots[1:] != shots[:-1], True]
    starts = np.where(
        opens & (times[starts] - times[cut_before] < weights.reach * patience), cut_before, starts
    )
    ends = np.where(closes & (times[cut_after] - times[ends] < weights.reach * patience), cut_after, ends)

    evidence = naming.evidence[tracks]
    # A face names its whole track, but is the evidence only while it shows.
    evidence = np.where((evidence == FACE) & (analysis.sightings["face_score"][rows] == 0), TRACK, evidence)
    chances = naming.chances[tracks, character]
    return [
        PredictedSlot(
            int(starts[first]),
            int(ends[stop - 1]),
            round(float(chances[first:stop].mean()), 3),
            EVIDENCE[np.bincount(evidence[first:stop]).argmax()],
        )
        for first, stop in pairwise([0, *(np.flatnonzero(~bridged) + 1), len(rows)])
    ]


def sample_edges(analysis: Analysis) -> np.ndarray:
    """Sample `n` stands for the frames from edge `n` up to edge `n + 1`: halfway, or to a cut."""
    later = analysis.samples[1:]
    halfway = (analysis.samples[:-1] + later + 1) // 2
    return np.concatenate(
        [[0], np.where(np.isin(later, analysis.cuts), later, halfway), [analysis.clock.frames]]
    )


def track_spans(analysis: Analysis) -> np.ndarray:
    """Tracks x 2: the frames that each track's samples stand for."""
    first, last = (np.searchsorted(analysis.samples, frames) for frames in (analysis.first, analysis.last))
    return np.asarray(sample_edges(analysis)[np.stack([first, last + 1], 1)])
