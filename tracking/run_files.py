"""What a run keeps beside its slots: its boxes, and what its recogniser made of the video's faces."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotations.media.pictures import write_jpeg
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.recognition.report import THUMBNAIL, RecognitionReport, View
from tracking.engine.types import Image, Ints, Result
from tracking.models import Run

SHEET_COLUMNS = 32


def write_files(result: Result, folder: Path) -> None:
    result.tracks.save(folder / Run.BOXES)
    if report := result.recognition:
        write_jpeg(_sheet(report.thumbnails), folder / Run.FACE_SHEET)
        # The sheet has the thumbnails, at a small part of their size.
        replace(report, thumbnails=report.thumbnails[:0]).save(folder / Run.RECOGNITION)


def boxes_between(run: Run, start: int, end: int) -> BoxTracks:
    path = run.folder / Run.BOXES
    if not path.exists():
        return BoxTracks()
    rows = _load_boxes(path).between(start, end)
    return replace(rows, character=_current(run, rows.character))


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


def _current(run: Run, characters: Ints) -> Ints:
    return np.asarray(np.vectorize(run.current, otypes=[np.int64])(characters))


def _sheet(thumbnails: NDArray[np.uint8]) -> Image:
    rows = max(ceil(len(thumbnails) / SHEET_COLUMNS), 1)
    tiles = np.zeros((rows * SHEET_COLUMNS, THUMBNAIL, THUMBNAIL, 3), np.uint8)
    tiles[: len(thumbnails)] = thumbnails
    return np.vstack([np.hstack(list(row)) for row in np.split(tiles, rows)])
