"""What a run keeps beside its slots: its boxes, its reasons, and what its recogniser made of the faces."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotations.media.pictures import write_jpeg
from annotations.timeline.slots import Slot
from tracking.engine import arrays
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.reasons import Reasons, Step
from tracking.engine.recognition.report import THUMBNAIL, RecognitionReport, View
from tracking.engine.types import Image, Ints, Result
from tracking.models import Run

SHEET_COLUMNS = 32


def write_files(result: Result, folder: Path) -> None:
    result.tracks.save(folder / Run.BOXES)
    if result.basis:
        result.reasons.save(folder / Run.REASONS)
        arrays.write(folder / Run.BASIS, result.basis)
    if report := result.recognition:
        write_jpeg(_sheet(report.thumbnails), folder / Run.FACE_SHEET)
        # The sheet has the thumbnails, at a small part of their size.
        replace(report, thumbnails=report.thumbnails[:0]).save(folder / Run.RECOGNITION)


def boxes_of(run: Run, file: Path | None = None) -> BoxTracks:
    """In today's ids. `file` holds a correction's boxes, in place of the run's own."""
    rows = _stored_boxes(file or run.folder / Run.BOXES)
    return replace(rows, character=_current(run, rows.character))


def boxes_between(run: Run, start: int, end: int, file: Path | None = None) -> BoxTracks:
    return boxes_of(run, file).between(start, end)


def why_named(run: Run, character: int, frames: Slot) -> tuple[list[Step], int | None]:
    """The chain of tracks that led to the name, and the id of the face that it ends at, where known."""
    reasons = Reasons.load(path) if (path := run.folder / Run.REASONS).exists() else Reasons()
    tracks = _stored_boxes(run.folder / Run.BOXES)
    for who in np.unique(tracks.character).tolist():
        if run.current(who) == character and (chain := reasons.chain(tracks, who, frames)).steps:
            faces = dict(enumerate(face for owner, face in run.pictures if owner == who))
            return chain.steps, None if chain.picture is None else faces.get(chain.picture)
    return [], None


def recognition_of(run: Run) -> RecognitionReport | None:
    """In today's ids. Characters that have been merged since are one, at the nearer of their distances."""
    path = run.folder / Run.RECOGNITION
    if not path.exists():
        return None
    report = RecognitionReport.load(path)
    columns = _current(run, report.characters)
    characters = np.unique(columns)

    def merged(view: View) -> View:
        distances = np.stack([view.distances[:, columns == each].min(1) for each in characters], 1)
        return replace(view, distances=distances, labels=_current(run, view.labels))

    return replace(
        report,
        characters=characters,
        before=merged(report.before),
        after=report.after and merged(report.after),
        guesses=_current(run, report.guesses),
    )


# A player asks for one stretch after another, of a file that never changes.
_load_boxes = lru_cache(maxsize=2)(BoxTracks.load)


def _stored_boxes(path: Path) -> BoxTracks:
    return _load_boxes(path) if path.exists() else BoxTracks()


def _current(run: Run, characters: Ints) -> Ints:
    for old, new in run.merges:
        characters = np.where(characters == old, new, characters)
    return characters


def _sheet(thumbnails: NDArray[np.uint8]) -> Image:
    rows = max(ceil(len(thumbnails) / SHEET_COLUMNS), 1)
    tiles = np.zeros((rows * SHEET_COLUMNS, THUMBNAIL, THUMBNAIL, 3), np.uint8)
    tiles[: len(thumbnails)] = thumbnails
    return np.vstack([np.hstack(list(row)) for row in np.split(tiles, rows)])
