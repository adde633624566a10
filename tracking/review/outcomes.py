"""What a run comes to under some answers. The worker remembers its work from one answer to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotations.timeline.slots import Slot, merge, subtract
from tracking.engine import arrays, types
from tracking.engine.box_tracks import NOBODY, BoxTracks
from tracking.engine.cache import folder_of
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.context.review.basis import Basis
from tracking.engine.context.review.review import RECIPE, Review
from tracking.engine.models.choice import ModelChoice
from tracking.engine.models.table import model_named
from tracking.models import Run
from tracking.review.models import Answer
from tracking.run_files import boxes_of


class Outcome(NamedTuple):
    lanes: dict[int, list[Slot]]
    tracks: BoxTracks
    questions: Callable[[], list[types.Question]] = list


@dataclass(frozen=True)
class _Source:
    """A run as it is today. Equal sources give the same Review."""

    file: Path
    merges: int
    run: Run = field(compare=False)


def outcome_of(run: Run, answers: Sequence[Answer]) -> Outcome:
    if (file := run.folder / Run.BASIS).exists():
        review, statements = _review(_Source(file, len(run.merges), run)), tuple(map(_statement, answers))
        result = review.result(statements)
        questions = partial(review.questions, statements, result, hurried=True)
        outcome = Outcome(result.lanes(), result.tracks, questions)
    else:
        outcome = Outcome(run.timeline.lanes() if run.timeline else {}, boxes_of(run))
    for answer in {each.track: each for each in answers if each.track is not None}.values():
        outcome = _relabelled(outcome, answer, run.settings.stride)
    return outcome


def name_on(tracks: BoxTracks, track: int | None) -> int:
    names = tracks.character[slice(0) if track is None else _rows_of(tracks, track)]
    return int(names[0]) if len(names) else NOBODY


def _rows_of(tracks: BoxTracks, track: int) -> slice:
    return slice(*np.searchsorted(tracks.track, [track, track + 1]))


def _statement(answer: Answer) -> types.Statement:
    who = answer.character_id or NOBODY
    if answer.frame is None:
        return types.Answer(who, answer.frames, answer.present)
    return types.Pin(who, answer.frame, tuple(answer.box or ()), answer.picture)


@lru_cache(maxsize=2)
def _review(source: _Source) -> Review:
    run = source.run
    choice = ModelChoice(**run.models_used)
    distances = model_named(choice.face_embedder).distances
    basis = Basis.read(arrays.read(source.file), run.video.clock(), distances).renamed(run.current)
    weights, cache = WEIGHTS.for_models(choice), folder_of(run.video.sha256, RECIPE)
    return Review(basis.analysis, basis.cast, basis.references, weights, basis.pinned, cache)


def _relabelled(outcome: Outcome, answer: Answer, stride: int) -> Outcome:
    """Gives one track its name where naming did not: the method, or the character, was beyond it."""
    tracks, lanes = outcome.tracks, dict(outcome.lanes)
    old, new = name_on(tracks, answer.track), answer.character_id or NOBODY
    if old == new:
        return outcome
    tracks = replace(tracks, character=np.where(tracks.track == answer.track, new, tracks.character))
    start, end = answer.frames
    if old in lanes:
        # A slot reaches up to a stride past its track's samples.
        start = next((slot.start for slot in lanes[old] if 0 < start - slot.start <= stride), start)
        end = next((slot.end for slot in lanes[old] if 0 < slot.end - end <= stride), end)
        still_there = _spans_of(tracks.between(start, end), old)
        lanes[old] = subtract(lanes[old], subtract([Slot(start, end)], still_there))
    if new != NOBODY:
        lanes[new] = merge([*lanes.get(new, ()), Slot(start, end)])
    return outcome._replace(lanes=lanes, tracks=tracks)


def _spans_of(tracks: BoxTracks, character: int) -> list[Slot]:
    own = (
        tracks.frame[_rows_of(tracks, track)]
        for track in np.unique(tracks.track[tracks.character == character])
    )
    return [Slot(int(frames[0]), int(frames[-1]) + 1) for frames in own]
