"""The second stage, naming, starts here. It reads the analysis and never the video."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.grouping import Groups
from tracking.engine.context.naming.likeness import Likeness
from tracking.engine.context.naming.part import Part
from tracking.engine.context.naming.weights import Weights
from tracking.engine.context.naming.window import Window, split
from tracking.engine.models.embedders import unit
from tracking.engine.references import References
from tracking.engine.types import Floats

# The least match for an anchor: of a face within the model's own anchor distance, and of any other.
NEAR_ANCHOR, CLEAR_ANCHOR = 0.33, 0.5
LEARNT_FACES = 6  # for each character, carried from the windows that show them best to all the others


@dataclass(frozen=True)
class Survey:
    """What the whole film tells each window, which can then be named by itself."""

    analysis: Analysis
    references: References
    """The pictures, and then the faces that were learnt from the film."""
    anchors: Mapping[int, int]
    pinned: Mapping[int, int]
    """Like `anchors`: tracks, and their places in the cast."""

    @classmethod
    def of(
        cls, analysis: Analysis, pictures: References, weights: Weights, pinned: Mapping[int, int]
    ) -> "Survey":
        """Holds one window at a time, so that memory does not grow with the film."""
        spans = split(analysis)
        first = cls(analysis, pictures, _anchors(analysis, pictures), pinned)
        if len(spans) == 1:
            return first
        return replace(
            first, references=_learn(pictures, (_group(first.part(span), weights) for span in spans))
        )

    @property
    def in_video(self) -> frozenset[int]:
        return frozenset({**self.anchors, **self.pinned}.values())

    def part(self, span: slice) -> Part:
        anchors, pins = (
            {track - span.start: place for track, place in names.items() if span.start <= track < span.stop}
            for names in (self.anchors, self.pinned)
        )
        likeness = Likeness(Window(self.analysis, span, self.references))
        return Part(likeness, anchors, pins, self.in_video)


def _anchors(analysis: Analysis, pictures: References) -> dict[int, int]:
    """Each picture names the track most like it, if that is alike enough.

    A character with no anchor is taken to be absent.
    """
    spans = split(analysis)
    windows = (Window(analysis, span, pictures) for span in spans)
    matches, cosines = np.hstack(
        [
            (one.face_matches[: one.tracks, one.tracks :], one.faces[: one.tracks] @ pictures.faces.T)
            for one in windows
        ]
    )
    # Among more faces, the nearest stranger is nearer.
    extra = 0.03 * np.log(len(spans))
    near = cosines > 1 - pictures.distances.anchor**2 / 2 + extra
    alike, owners = matches > np.where(near, NEAR_ANCHOR, CLEAR_ANCHOR + extra), pictures.owners
    return {
        track: int(owners[picture])
        for picture, track in enumerate(matches.argmax(0).tolist())
        if alike[track, picture] and owners[matches[track].argmax()] == owners[picture]
    }


def _group(part: Part, weights: Weights) -> Groups:
    free = np.zeros((part.window.tracks, part.window.references.characters), bool)
    return part.group(part.likeness.weigh(weights), weights, part.anchors | part.pinned, free)


def _learn(pictures: References, grouped: Iterable[Groups]) -> References:
    """Adds each character's pooled face from the windows where it is most like their pictures."""
    pooled: list[list[tuple[Floats, float]]] = [[] for _ in range(pictures.characters)]
    for groups in grouped:
        window = groups.window
        for head, found in zip(groups.characters, pooled, strict=True):
            shares = (groups.head_of == head) * window.qualities**2
            shares[window.tracks :] = 0
            if shares.sum() > 1:
                found.append((unit(shares @ window.faces), np.average(window.qualities, weights=shares)))
    references = pictures
    for place, found in enumerate(pooled):
        own = unit(pictures.faces[pictures.owners == place].sum(0))
        found.sort(key=lambda entry: -float(entry[0] @ own))
        for face, quality in found[:LEARNT_FACES]:
            references = references.plus(place, face, quality)
    return references
