"""How well predicted slots match true ones, counted in frames. A ratio of 0 over 0 is None."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any, Generic, TypeVar

from annotations.timeline.slots import Slot, intersect, length, merge

K = TypeVar("K")

FIGURES = ("iou", "precision", "recall", "slot_f1", "median_edge_error")


@dataclass(frozen=True)
class CharacterScore:
    true_frames: int
    predicted_frames: int
    shared_frames: int
    slots: int = 0
    """On both sides together. Slots that touch are one."""
    edge_errors: tuple[int, ...] = ()
    """In frames, at the start and at the end of each pair of slots whose IoU is 0.5 or more."""

    @property
    def iou(self) -> float | None:
        return _ratio(self.shared_frames, self.true_frames + self.predicted_frames - self.shared_frames)

    @property
    def precision(self) -> float | None:
        return _ratio(self.shared_frames, self.predicted_frames)

    @property
    def recall(self) -> float | None:
        return _ratio(self.shared_frames, self.true_frames)

    @property
    def slot_f1(self) -> float | None:
        return _ratio(len(self.edge_errors), self.slots)

    @property
    def median_edge_error(self) -> float | None:
        return float(median(self.edge_errors)) if self.edge_errors else None


@dataclass(frozen=True)
class Score(Generic[K]):
    """All but `mean_iou` pool the characters' frames or slots, as the ViCTer paper's figures do."""

    iou: float | None
    precision: float | None
    recall: float | None
    slot_f1: float | None
    median_edge_error: float | None
    mean_iou: float | None
    characters: dict[K, CharacterScore]

    def summary(self) -> dict[str, Any]:
        """The same figures, ready for JSON."""
        characters = {
            key: {name: getattr(one, name) for name in (*FIGURES, "true_frames", "predicted_frames")}
            for key, one in self.characters.items()
        }
        return {**vars(self), "characters": characters}


def score(
    truth: Mapping[K, Sequence[Slot]],
    predicted: Mapping[K, Sequence[Slot]],
    within: Sequence[Slot] | None = None,
) -> Score[K]:
    """Score every character on either side. With `within`, slots are first cut to those frames."""
    characters = {
        key: _score_character(truth.get(key, ()), predicted.get(key, ()), within)
        for key in {**truth, **predicted}
    }
    each = characters.values()
    pooled = CharacterScore(
        true_frames=sum(one.true_frames for one in each),
        predicted_frames=sum(one.predicted_frames for one in each),
        shared_frames=sum(one.shared_frames for one in each),
        slots=sum(one.slots for one in each),
        edge_errors=tuple(error for one in each for error in one.edge_errors),
    )
    ious = [one.iou for one in each if one.iou is not None]
    figures = {name: getattr(pooled, name) for name in FIGURES}
    return Score(**figures, mean_iou=fmean(ious) if ious else None, characters=characters)


def _score_character(
    truth: Sequence[Slot], predicted: Sequence[Slot], within: Sequence[Slot] | None
) -> CharacterScore:
    true, said = (merge(side) if within is None else intersect(side, within) for side in (truth, predicted))
    shared = intersect(true, said)
    errors = tuple(_edge_errors(true, said, shared))
    return CharacterScore(length(true), length(said), length(shared), len(true) + len(said), errors)


def _edge_errors(true: list[Slot], said: list[Slot], shared: list[Slot]) -> Iterator[int]:
    """Slots have gaps between them, so none can have an IoU of 0.5 with two others."""
    i = j = 0
    for start, end in shared:
        while true[i].end < end:
            i += 1
        while said[j].end < end:
            j += 1
        errors = abs(true[i].start - said[j].start), abs(true[i].end - said[j].end)
        if sum(errors) <= end - start:
            yield from errors


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
