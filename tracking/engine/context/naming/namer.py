"""The second stage: a name, or none, for every track. It reads the analysis and never the video."""

from dataclasses import dataclass, field

import numpy as np

from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.grouping import Groups
from tracking.engine.context.naming.leftovers import Leftovers
from tracking.engine.context.naming.likeness import Likeness
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window, split
from tracking.engine.models.embedders import unit
from tracking.engine.references import References
from tracking.engine.types import Evidence, Floats, Ints

EVIDENCE: tuple[Evidence, ...] = ("face", "track", "appearance", "context")
FACE, TRACK, APPEARANCE, CONTEXT = range(4)
SAME_FACE = 0.45  # a face match from which the face counts as a track's evidence
# The least match for an anchor: of a face within the model's own anchor distance, and of any other.
NEAR_ANCHOR, CLEAR_ANCHOR = 0.33, 0.5
LEARNT_FACES = 6  # for each character, carried from the windows that show them best to all the others


@dataclass
class Constraints:
    """A person's answers, by track and place in the cast. Naming never goes against them."""

    named: dict[int, int] = field(default_factory=dict)
    banned: set[tuple[int, int]] = field(default_factory=set)


@dataclass(frozen=True)
class Naming:
    """For each track."""

    names: Ints
    """A place in the cast, or NOBODY."""
    chances: Floats
    """Tracks x characters: how likely each name is."""
    evidence: Ints
    """A place in EVIDENCE."""


class Namer:
    """Compares the tracks once, and can then name them under any answers and weights."""

    def __init__(self, analysis: Analysis, references: References) -> None:
        self._analysis, self._references = analysis, references
        self._windows = self._compare(references)
        self._anchors = _anchors([likeness.window for likeness in self._windows])

    def _compare(self, references: References) -> list[Likeness]:
        return [Likeness(Window(self._analysis, span, references)) for span in split(self._analysis)]

    def __call__(self, constraints: Constraints, weights: Weights) -> Naming:
        banned = np.zeros((len(self._analysis), self._references.characters), bool)
        given = np.full(len(self._analysis), NOBODY)
        for track, character in constraints.banned:
            banned[track, character] = True
        for track, character in self._anchors.items():
            given[track] = NOBODY if banned[track, character] else character
        given[list(constraints.named)] = list(constraints.named.values())

        grouped = [_group(likeness, given, banned, weights) for likeness in self._windows]
        if len(grouped) > 1:
            learnt = self._compare(_learn(self._references, grouped))
            grouped = [_group(likeness, given, banned, weights) for likeness in learnt]
        parts = [_name(groups, banned[groups.window.span], weights) for groups in grouped]
        naming = Naming(*map(np.concatenate, zip(*parts, strict=True)))
        naming.chances[list(constraints.named), list(constraints.named.values())] = 1
        return naming


def _anchors(windows: list[Window]) -> dict[int, int]:
    """Each picture names the track most like it, if that is alike enough.

    A character with no anchor is taken to be absent.
    """
    matches = np.vstack([window.face_matches[: window.tracks, window.tracks :] for window in windows])
    references = windows[0].references
    cosines = np.vstack([window.faces[: window.tracks] @ references.faces.T for window in windows])
    # Among more faces, the nearest stranger is nearer.
    extra = 0.03 * np.log(len(windows))
    near = cosines > 1 - references.distances.anchor**2 / 2 + extra
    alike, owners = matches > np.where(near, NEAR_ANCHOR, CLEAR_ANCHOR + extra), references.owners
    return {
        track: int(owners[picture])
        for picture, track in enumerate(matches.argmax(0).tolist())
        if alike[track, picture] and owners[matches[track].argmax()] == owners[picture]
    }


def _group(likeness: Likeness, given: Ints, banned: np.ndarray, weights: Weights) -> Groups:
    window = likeness.window
    groups, names = Groups(window, likeness.weigh(weights), weights), given[window.span]
    for track in np.flatnonzero(names != NOBODY).tolist():
        groups.join(groups.characters[names[track]], track)
    # A track with a name ruled out stays alone, so that it can't take that name from a whole group.
    eligible = (window.realness > weights.real_above) & ~banned[window.span].any(1)
    groups.agglomerate(eligible, in_video=np.isin(np.arange(banned.shape[1]), given))
    return groups


def _learn(references: References, grouped: list[Groups]) -> References:
    """Adds each character's pooled face from the windows where it is most like their pictures."""
    for character in range(references.characters):
        own = unit(references.faces[references.owners == character].sum(0))
        pooled = []
        for groups in grouped:
            window = groups.window
            shares = (groups.head_of == groups.characters[character]) * window.qualities**2
            shares[window.tracks :] = 0
            if shares.sum() > 1:
                pooled.append((unit(shares @ window.faces), np.average(window.qualities, weights=shares)))
        pooled.sort(key=lambda entry: -float(entry[0] @ own))
        for face, quality in pooled[:LEARNT_FACES]:
            references = references.plus(character, face, quality)
    return references


def _name(groups: Groups, banned: np.ndarray, weights: Weights) -> tuple[Ints, Floats, Ints]:
    heads, left = groups.head_of[: groups.window.tracks].copy(), ~groups.named().any(1)
    odds, evidence = _support(groups)
    leftovers = Leftovers(groups, weights, banned)
    odds[left], evidence[left] = leftovers.name()[np.searchsorted(leftovers.heads, heads[left])], CONTEXT
    stakes, named = np.exp(odds.clip(max=30)), groups.named()
    return (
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
