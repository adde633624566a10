"""The second stage: a name, or none, for every track. It reads the analysis and never the video."""

from dataclasses import dataclass, field

import numpy as np

from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming import window as windows
from tracking.engine.context.naming.grouping import Groups
from tracking.engine.context.naming.leftovers import Leftovers
from tracking.engine.context.naming.references import References
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window
from tracking.engine.models.embedders import unit
from tracking.engine.types import Evidence, Floats, Ints

NOBODY = -1
EVIDENCE: tuple[Evidence, ...] = ("face", "track", "appearance", "context")
FACE, TRACK, APPEARANCE, CONTEXT = range(4)
MATCHING_FACE = 0.4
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


def name_tracks(
    analysis: Analysis, references: References, constraints: Constraints, weights: Weights
) -> Naming:
    real, spans = windows.realness(analysis), windows.split(analysis)

    def grouped(faces: References) -> list[tuple[Groups, np.ndarray]]:
        return [_group(Window(analysis, span, real, faces), constraints, weights) for span in spans]

    results = grouped(references)
    if len(spans) > 1:
        results = grouped(_learn(references, [groups for groups, _ in results]))
    return Naming(*map(np.concatenate, zip(*(_name(*result, weights) for result in results), strict=True)))


def _group(window: Window, constraints: Constraints, weights: Weights) -> tuple[Groups, np.ndarray]:
    groups, first = Groups(window, weights), window.span.start
    banned = np.zeros((window.tracks, window.references.characters), bool)
    for track, character in constraints.banned:
        if 0 <= track - first < window.tracks:
            banned[track - first, character] = True
    for track, character in constraints.named.items():
        if 0 <= track - first < window.tracks:
            groups.join(groups.characters[character], track - first)
    # A track with a name ruled out stays alone, so that it can't take that name from a whole group.
    groups.agglomerate((window.realness > 0) & ~banned.any(1))
    return groups, banned


def _learn(references: References, windows: list[Groups]) -> References:
    """Adds each character's pooled face from the windows where it is most like their pictures."""
    for character in range(references.characters):
        own = unit(references.faces[references.owners == character].sum(0))
        pooled = []
        for groups in windows:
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
    window = groups.window
    before = groups.head_of[: window.tracks].copy()
    joined = before[:, None] == groups.characters
    odds, evidence = _support(groups, joined, weights)
    leftovers = Leftovers(groups, weights, banned)
    left = ~joined.any(1)
    odds[left] = leftovers.name()[np.searchsorted(leftovers.heads, before[left])]
    evidence[left] = CONTEXT
    named = groups.head_of[: window.tracks, None] == groups.characters
    stakes = np.exp(odds.clip(-30, 30))
    chances = (stakes / (1 + stakes.sum(1, keepdims=True))).astype(np.float32)
    return np.where(named.any(1), named.argmax(1), NOBODY), chances, evidence


def _support(groups: Groups, joined: np.ndarray, weights: Weights) -> tuple[Floats, Ints]:
    """For tracks that joined a character: the odds from their closest fellows, and which evidence led."""
    window, tracks = groups.window, groups.window.tracks
    fellows = groups.head_of[:tracks, None] == groups.head_of
    np.fill_diagonal(fellows, False)
    closest = np.sort(np.where(fellows, window.likeness(weights)[:tracks], 0), 1)[:, -2:].mean(1)
    odds = np.where(joined, np.minimum(closest, window.realness + 2).clip(0)[:, None], -np.inf)
    pooled = unit((fellows * window.qualities**2) @ window.faces)
    usual = window.stranger_cosine
    match = (
        ((window.faces[:tracks] * pooled).sum(1) - usual) / (1 - usual) * np.sqrt(window.qualities[:tracks])
    )
    return odds.astype(np.float32), np.where(match > MATCHING_FACE, FACE, APPEARANCE)
