"""What goes into a run and what comes out. Light enough for the web process to import."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotations.timeline.slots import Slot, merge
from tracking.engine.arrays import Arrays
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.reasons import Reasons
from tracking.engine.recognition.report import RecognitionReport

Image = NDArray[np.uint8]
"""Height x width x 3, RGB, upright."""

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

Progress = Callable[[str, float], None]
"""Takes the stage's label and the share of the whole job that is done. Raising stops the job."""

CutCorrection = Callable[[Sequence[int]], Sequence[int]]
"""Takes the cuts that were detected, and gives those that a person wants in their place."""

Evidence = Literal["face", "track", "appearance", "context"]


class Box(NamedTuple):
    """In pixels of the picture as displayed."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class LabelledFace:
    """A face that the user has named: `box` within `image`.

    `seen_at` is its frame and its box in that frame, if it was taken from the video being tracked.
    `name` is what notes to the user call the picture.
    """

    image: Image
    box: Box
    seen_at: tuple[int, Box] | None = None
    name: str = "the picture"


Cast = Mapping[int, Sequence[LabelledFace]]


class PredictedSlot(NamedTuple):
    start: int
    end: int
    confidence: float
    evidence: Evidence


class Question(NamedTuple):
    """Is the character on screen for most of these frames?"""

    character: int
    frames: Slot
    track: int | None = None
    """The one of `Result.tracks` that is, or may be, the character there."""


class Answer(NamedTuple):
    character: int
    frames: Slot
    present: bool


class Pin(NamedTuple):
    """The person whose face or body is in this box, in shares of the picture, is this character or NOBODY."""

    character: int
    frame: int
    box: tuple[float, float, float, float]
    picture: bool = False
    """Their face there becomes one of the character's pictures."""


Statement = Answer | Pin


@dataclass
class Result:
    """Each character's slots, sorted and disjoint; `notes` are for the user; `timings` are seconds."""

    slots: dict[int, list[PredictedSlot]]
    models: dict[str, str] = field(default_factory=dict)
    device: str = "cpu"
    notes: list[str] = field(default_factory=list)
    timings: dict[str, float] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    tracks: BoxTracks = field(default_factory=BoxTracks)
    reasons: Reasons = field(default_factory=Reasons)
    basis: Arrays = field(default_factory=dict)
    """What it takes to name the video again, for the methods that take answers."""
    cuts: list[int] | None = None
    """For the methods that find them."""
    recognition: RecognitionReport | None = None
    finetune: str | None = None
    """How the face network was in fact trained, for the methods that can: full, top or off."""

    def lanes(self) -> dict[int, list[Slot]]:
        return {who: merge(Slot(one.start, one.end) for one in slots) for who, slots in self.slots.items()}


NO_PEOPLE = "No people were found in this video."
