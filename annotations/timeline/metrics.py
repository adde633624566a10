"""How well predicted slots match true ones, counted in frames. A ratio of 0 over 0 is None."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Generic, TypeVar

from annotations.timeline.slots import Slot, intersect, length

K = TypeVar("K")


@dataclass(frozen=True)
class CharacterScore:
    true_frames: int
    predicted_frames: int
    shared_frames: int

    @property
    def iou(self) -> float | None:
        return _ratio(self.shared_frames, self.true_frames + self.predicted_frames - self.shared_frames)

    @property
    def precision(self) -> float | None:
        return _ratio(self.shared_frames, self.predicted_frames)

    @property
    def recall(self) -> float | None:
        return _ratio(self.shared_frames, self.true_frames)


@dataclass(frozen=True)
class Score(Generic[K]):
    """`iou`, `precision` and `recall` pool all characters' frames, as the ViCTer paper's do."""

    iou: float | None
    precision: float | None
    recall: float | None
    mean_iou: float | None
    characters: dict[K, CharacterScore]

    def summary(self) -> dict[str, Any]:
        """The same figures, ready for JSON."""
        characters = {
            key: {
                "iou": one.iou,
                "precision": one.precision,
                "recall": one.recall,
                "true_frames": one.true_frames,
                "predicted_frames": one.predicted_frames,
            }
            for key, one in self.characters.items()
        }
        return {**vars(self), "characters": characters}


def score(
    truth: Mapping[K, Sequence[Slot]],
    predicted: Mapping[K, Sequence[Slot]],
    within: Sequence[Slot] | None = None,
) -> Score[K]:
    """Score every character on either side. With `within`, only those frames count."""
    characters = {
        key: _score_character(truth.get(key, ()), predicted.get(key, ()), within)
        for key in {**truth, **predicted}
    }
    each = characters.values()
    pooled = CharacterScore(
        true_frames=sum(one.true_frames for one in each),
        predicted_frames=sum(one.predicted_frames for one in each),
        shared_frames=sum(one.shared_frames for one in each),
    )
    ious = [one.iou for one in each if one.iou is not None]
    return Score(pooled.iou, pooled.precision, pooled.recall, fmean(ious) if ious else None, characters)


def _score_character(
    truth: Sequence[Slot], predicted: Sequence[Slot], within: Sequence[Slot] | None
) -> CharacterScore:
    if within is not None:
        truth, predicted = intersect(truth, within), intersect(predicted, within)
    return CharacterScore(length(truth), length(predicted), length(intersect(truth, predicted)))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
