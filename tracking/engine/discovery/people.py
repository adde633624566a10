"""A video's recurring people, found before anyone has a name."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.grouping import Groups
from tracking.engine.context.naming.likeness import Likeness
from tracking.engine.context.naming.part import SAME_FACE
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window, split
from tracking.engine.discovery.matching import face_weights, matches
from tracking.engine.models.table import Distances
from tracking.engine.references import References
from tracking.engine.types import Floats, Ints

MOST_PEOPLE = 200
LEAST_QUALITY = 0.25  # a face that is smaller or more turned away tells a person nothing either
CAUTION = 1.5  # further log-odds asked of a join: a user merges two groups more easily than they sort out one
TOGETHER = 0.9  # the summed conflict from which two groups were on screen at once
SHARED_SCENE = 2  # cuts from one group straight to another, from which they are in a scene together


class Person(NamedTuple):
    tracks: Ints
    """Those that show the face."""
    seconds: Floats
    """For each of them: its time on screen, and that of the faceless tracks that are most like it."""


def find_people(analysis: Analysis, weights: Weights, distances: Distances) -> list[Person]:
    """Longest on screen first. Nearby tracks are joined as in naming, and then distant ones by face alone."""
    if not len(analysis):
        return []
    faces = analysis.tracks["face"].astype(np.float32)
    nobody = References(np.zeros(0, int), faces[:0], np.zeros(0, np.float32), distances)
    windows = [_nearby(Window(analysis, span, nobody), weights) for span in split(analysis)]
    parts = [person for people, _ in windows for person in people]
    if not parts:
        return []

    apart, start = np.zeros((len(parts),) * 2, bool), 0
    for people, own in windows:
        apart[start : start + len(people), start : start + len(people)] = own
        start += len(people)
    shares = face_weights(analysis.tracks["quality"])
    sums = np.stack([shares[part.tracks] @ faces[part.tracks] for part in parts])
    totals = np.array([shares[part.tracks].sum() for part in parts])
    people = [
        Person(*map(np.concatenate, zip(*(parts[part] for part in joined), strict=True)))
        for joined in _join_by_face(sums, totals, apart, distances)
    ]
    return sorted(people, key=lambda person: -person.seconds.sum())[:MOST_PEOPLE]


def _nearby(window: Window, weights: Weights) -> tuple[list[Person], np.ndarray]:
    """The window's people who show a face, and which pairs of them are not to be joined by face."""
    cautious = replace(weights, join_above=weights.join_above + CAUTION)
    groups = Groups(window, Likeness(window).weigh(weights), cautious)
    real = window.realness > weights.real_above
    groups.agglomerate(real, in_video=np.zeros(0, bool))
    shows_face = real & (window.qualities >= LEAST_QUALITY)
    members = groups.head_of == np.unique(groups.head_of[shows_face])[:, None]
    seconds, people = _seconds(window), []
    for own in members:
        shown = np.flatnonzero(own & shows_face)
        nearest = groups.likeness[:, shown].argmax(1)
        nearest[shown] = np.arange(len(shown))
        credited = np.bincount(nearest[own], seconds[own]).astype(np.float32)
        people.append(Person(shown + window.span.start, credited))
    # Those who share a scene have been compared by their clothes too, and a face alone doesn't overrule that.
    adjacent = (abs(window.shots - window.shots[:, None]) == 1).astype(np.float32)
    together, meetings = (members @ pairs @ members.T for pairs in (window.conflicts, adjacent))
    return people, (together >= TOGETHER) | (meetings >= SHARED_SCENE)


def _seconds(window: Window) -> Floats:
    """Each track lasts until the next sample, where it was missed."""
    analysis = window.analysis
    samples = np.append(analysis.samples, analysis.clock.frames)
    missed_at = samples[np.searchsorted(samples, analysis.last[window.span], "right")]
    return np.asarray(analysis.clock.edges[missed_at] - window.starts, np.float32)


def _join_by_face(sums: Floats, totals: Floats, apart: np.ndarray, distances: Distances) -> list[list[int]]:
    """Average linkage, on each part's weighted sum of faces. Parts that are `apart` never join."""
    members = {part: [part] for part in range(len(sums))}
    means = sums / totals[:, None]
    table = np.where(apart, -np.inf, matches(means, means, distances))
    np.fill_diagonal(table, -np.inf)
    while table.flat[best := int(table.argmax())] > SAME_FACE:
        head, other = divmod(best, len(table))
        shares = totals[[head, other]]
        table[head] = table[:, head] = np.average(table[[head, other]], 0, shares)
        table[other] = table[:, other] = -np.inf
        totals[head] = shares.sum()
        members[head] += members.pop(other)
    return list(members.values())
