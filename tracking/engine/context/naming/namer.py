"""The second stage: a name, or none, for every track. It reads the analysis and never the video."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.grouping import Groups
from tracking.engine.context.naming.likeness import Likeness
from tracking.engine.context.naming.part import Naming, Part
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window, split
from tracking.engine.models.embedders import unit
from tracking.engine.references import References

# The least match for an anchor: of a face within the model's own anchor distance, and of any other.
NEAR_ANCHOR, CLEAR_ANCHOR = 0.33, 0.5
LEARNT_FACES = 6  # for each character, carried from the windows that show them best to all the others


class Namer:
    """Compares the tracks once, and can then name them under any weights."""

    def __init__(self, analysis: Analysis, references: References) -> None:
        self._analysis, self._references = analysis, references
        self._windows = self._compare(references)
        self._anchors = _anchors([likeness.window for likeness in self._windows])

    def __call__(self, weights: Weights) -> Naming:
        return Naming.joined([part.name(weights) for part in self.parts(weights)])

    def parts(self, weights: Weights, pinned: Mapping[int, int] | None = None) -> list[Part]:
        """`pinned` gives tracks their places in the cast."""
        parts = [self._part(likeness, pinned or {}) for likeness in self._windows]
        if len(parts) == 1:
            return parts
        grouped = []
        for part in parts:
            free = np.zeros((part.window.tracks, self._references.characters), bool)
            grouped.append(
                part.group(part.likeness.weigh(weights), weights, part.anchors | part.pinned, free)
            )
        learnt = self._compare(_learn(self._references, grouped))
        return [replace(part, likeness=likeness) for part, likeness in zip(parts, learnt, strict=True)]

    def _compare(self, references: References) -> list[Likeness]:
        return [Likeness(Window(self._analysis, span, references)) for span in split(self._analysis)]

    def _part(self, likeness: Likeness, pinned: Mapping[int, int]) -> Part:
        span = likeness.window.span
        anchors, pins = (
            {track - span.start: place for track, place in names.items() if span.start <= track < span.stop}
            for names in (self._anchors, pinned)
        )
        return Part(likeness, anchors, pins, frozenset({**self._anchors, **pinned}.values()))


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
