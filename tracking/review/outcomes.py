"""What a run comes to under some answers. The worker remembers its work from one answer to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from annotations.timeline.slots import Slot, merge, subtract
from tracking.engine import arrays, types
from tracking.engine.box_tracks import NOBODY, BoxTracks
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.context.review.basis import Basis
from tracking.engine.context.review.review import Review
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
        source = _Source(file, len(run.merges), run)
        statements = tuple(map(_statement, answers))
        outcome = _named(source, _new_faces(_basis(source), answers), statements)
    else:
        outcome = Outcome(run.timeline.lanes() if run.timeline else {}, boxes_of(run))
    for answer in {each.track: each for each in answers if each.track is not None}.values():
        outcome = _relabelled(outcome, answer, run.settings.stride)
    return outcome


def name_on(tracks: BoxTracks, track: int | None) -> int:
    names = tracks.character[tracks.track == track]
    return int(names[0]) if len(names) else NOBODY


def _statement(answer: Answer) -> types.Statement:
    who = answer.character_id or NOBODY
    if answer.frame is None:
        return types.Answer(who, answer.frames, answer.present)
    return types.Pin(who, answer.frame, tuple(answer.box or ()))


def _new_faces(basis: Basis, answers: Sequence[Answer]) -> tuple[tuple[int, int], ...]:
    """Characters and tracks: the faces added as pictures, and the first of anyone whom the run lacked."""
    faces = []
    for answer in {each.track: each for each in answers}.values():
        who, track = answer.character_id, answer.track
        if who and track is not None and (answer.picture or who not in basis.cast):
            faces.append((who, track))
            basis = basis.with_face(who, track)
    return tuple(faces)


def _choice(source: _Source) -> ModelChoice:
    return ModelChoice(**source.run.models_used)


@lru_cache(maxsize=3)
def _basis(source: _Source) -> Basis:
    distances = model_named(_choice(source).face_embedder).distances
    basis = Basis.read(arrays.read(source.file), source.run.video.clock(), distances)
    return basis.renamed(source.run.current)


@lru_cache(maxsize=3)
def _review(source: _Source, new_faces: tuple[tuple[int, int], ...]) -> Review:
    basis = _basis(source)
    for who, track in new_faces:
        basis = basis.with_face(who, track)
    weights = WEIGHTS.for_models(_choice(source))
    return Review(basis.analysis, basis.cast, basis.references, weights, basis.pinned)


@lru_cache(maxsize=4)
def _named(
    source: _Source, new_faces: tuple[tuple[int, int], ...], statements: tuple[types.Statement, ...]
) -> Outcome:
    result = _review(source, new_faces).result(statements)
    return Outcome(
        result.lanes(), result.tracks, lambda: _review(source, new_faces).questions(statements, result)
    )


def _relabelled(outcome: Outcome, answer: Answer, stride: int) -> Outcome:
    """Gives one track its name where naming did not: the method, or the character, was beyond it."""
    tracks, lanes = outcome.tracks, dict(outcome.lanes)
    old, new = name_on(tracks, answer.track), answer.character_id or NOBODY
    if old == new:
        return outcome
    names = np.where(tracks.track == answer.track, new, tracks.character)
    start, end = answer.frames
    if old in lanes:
        # A slot reaches up to a stride past its track's samples.
        start = next((slot.start for slot in lanes[old] if 0 < start - slot.start <= stride), start)
        end = next((slot.end for slot in lanes[old] if 0 < slot.end - end <= stride), end)
        elsewhere = (tracks.frame[tracks.track == other] for other in np.unique(tracks.track[names == old]))
        still_there = [Slot(int(frames[0]), int(frames[-1]) + 1) for frames in elsewhere]
        lanes[old] = subtract(lanes[old], subtract([Slot(start, end)], still_there))
    if new != NOBODY:
        lanes[new] = merge([*lanes.get(new, ()), Slot(start, end)])
    return outcome._replace(lanes=lanes, tracks=replace(tracks, character=names))
