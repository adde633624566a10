"""The CFIV folders that are evaluated."""

import re
from dataclasses import dataclass
from pathlib import Path

from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.formats.dataset_layout import TEST, UNSEEN
from annotations.formats.ground_truth import GroundTruth
from annotations.media.pictures import is_picture_name
from annotations.media.probe import probe
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import labelled_cast
from tracking.engine.recognition.report import STRANGER
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task
from tracking.engine.types import Cast, Progress


@dataclass
class Clip:
    """Reads all that is quick to read at once, so that a bad file is refused before hours of work."""

    name: str
    folder: Path
    toolkit: Toolkit
    progress: Progress

    def __post_init__(self) -> None:
        parts = cfiv.find_parts(self.folder)
        self.video = probe(parts.video)
        self.truth = GroundTruth.read(parts.time_slots, self.video.clock) if parts.time_slots else None
        self.cast: Cast = labelled_cast(self.toolkit, cfiv.face_files(parts.faces))
        self.test_pictures = cfiv.face_files(self.folder / TEST) if (self.folder / TEST).is_dir() else {}
        if unknown := set(self.test_pictures) - set(self.cast):
            raise UserError(f"{self.folder / TEST}: character {min(unknown)} has no labelled picture.")
        if self.test_pictures:
            unseen = sorted((self.folder / UNSEEN).glob("[!.]*"))
            self.test_pictures[STRANGER] = [path for path in unseen if is_picture_name(path.name)]

    def task(self, settings: RunSettings, cast: Cast | None = None, use_cache: bool = True) -> Task:
        def progress(stage: str, done: float) -> None:
            self.progress(f"{self.name}, {settings.method}: {stage}", done)

        return Task(self.video, cast or self.cast, settings, self.toolkit, progress, use_cache)


def find_folders(top: Path) -> dict[str, Path]:
    """Every folder with a face folder in it, by its path from `top`, with vct2 before vct10."""
    if not top.is_dir():
        raise UserError(f"{top}: not a folder.")
    places = (path.parent.relative_to(top) for path in top.rglob("[Ff][Aa][Cc][Ee]") if path.is_dir())
    found = {
        place.as_posix() if place.parts else top.resolve().name: top / place
        for place in places
        if not any(part.startswith((".", "__MACOSX")) for part in place.parts)
    }
    if not found:
        raise UserError(f"{top} holds no CFIV folder: one with a video and a {cfiv.FACES} folder.")
    return {name: found[name] for name in sorted(found, key=_numbers_in_order)}


def _numbers_in_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
