"""How far annotators agree, counted in frames, and what most of them marked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic

from annotations.timeline.coverage import Coverage
from annotations.timeline.metrics import CharacterScore, K, score
from annotations.timeline.slots import Slot, intersect, length, merge


@dataclass(frozen=True)
class Likeness:
    iou: float | None
    kappa: float | None


@dataclass(frozen=True)
class Agreement(Likeness, Generic[K]):
    frames: int
    characters: dict[K, Likeness]


def agreement(
    one: Mapping[K, Sequence[Slot]], other: Mapping[K, Sequence[Slot]], within: Sequence[Slot]
) -> Agreement[K]:
    scored, frames = score(one, other, within), length(within)
    characters = {key: Likeness(each.iou, kappa([each], frames)) for key, each in scored.characters.items()}
    return Agreement(scored.iou, kappa(scored.characters.values(), frames), frames, characters)


def kappa(characters: Iterable[CharacterScore], frames: int) -> float | None:
    """Cohen's: one less the frames disagreed on, over those that chance would give. None if it gives none.

    Chance is worked out for each character, so one whom nobody marked adds no easy agreement.
    """
    observed = by_chance = 0
    for each in characters:
        ours, theirs = each.true_frames, each.predicted_frames
        observed += (ours + theirs - 2 * each.shared_frames) * frames
        by_chance += ours * (frames - theirs) + theirs * (frames - ours)
    return 1 - observed / by_chance if by_chance else None


def majority(votes: Sequence[tuple[Sequence[Slot], Sequence[Slot]]]) -> list[Slot]:
    """The frames that more than half marked. Each vote is someone's slots, and the frames they vouch for.

    A frame that nobody vouches for keeps whatever anyone marked: it counts nowhere, and is work begun.
    """
    marked, vouching, begun = Counter[int](), Counter[int](), Counter[int]()
    for slots, counted in votes:
        for steps, spans in ((marked, intersect(slots, counted)), (vouching, counted), (begun, slots)):
            steps.update(span.start for span in spans)
            steps.subtract(span.end for span in spans)
    kept, ayes, voters, anyone = [], 0, 0, 0
    for start, end in pairwise(sorted({*marked, *vouching, *begun})):
        ayes, voters, anyone = ayes + marked[start], voters + vouching[start], anyone + begun[start]
        if 2 * ayes > voters or (anyone and not voters):
            kept.append(Slot(start, end))
    return merge(kept)


def pooled_coverage(coverages: Sequence[Coverage]) -> Coverage:
    """Done where anyone is, and unsure where someone is and nobody vouches."""
    frames = coverages[0].frames
    vouched = merge(slot for each in coverages for slot in each.counted)
    unvouched = Coverage(frames, [], vouched).counted
    unsure = intersect((slot for each in coverages for slot in each.unsure), unvouched)
    return Coverage(frames, merge(slot for each in coverages for slot in each.done), unsure)
