"""Finding the CFIV folders among an import's files, and reading each without the database."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from uuid import uuid4

from annotations.cast import check_spelling
from annotations.errors import UserError
from annotations.faces import source_of
from annotations.formats import cfiv
from annotations.formats import dataset_layout as layout
from annotations.formats.archives import LargeEntry
from annotations.formats.coverage import COVERAGE_FILE, read_coverage
from annotations.media.container import VIDEO_SUFFIXES
from annotations.media.pictures import is_picture_name, read_picture, write_jpeg
from annotations.media.probe import probe
from annotations.models import Timeline, Video
from tracking.imports.unpacking import Unpacker
from tracking.imports.waiting import hundredths_clock

MAX_SMALL_FILE_BYTES = 16 * 2**20
MAX_CHARACTERS = 1000

_NUMBERED = re.compile(r"([0-9]{1,9})(_.*)?", re.S)


class Picture(NamedTuple):
    """A face picture, as it will be stored."""

    file: Path
    shape: tuple[int, ...]
    source: str


def is_video(entry: LargeEntry) -> bool:
    return entry.path.suffix.lower() in VIDEO_SUFFIXES


def number_of(entry: LargeEntry) -> int | None:
    match = _NUMBERED.fullmatch(entry.path.stem)
    return int(match[1]) if match else None


def find_folders(entries: Sequence[LargeEntry]) -> list[PurePosixPath]:
    """With vct2 before vct10."""
    parts = {
        entry.path.parent
        for entry in entries
        if entry.path.parent.name.lower() in (cfiv.FACES, cfiv.TIME_SLOTS)
    }
    if not parts:
        raise UserError(
            f"These files are neither a project archive nor a CFIV dataset: none is in a folder called "
            f"{cfiv.FACES} or {cfiv.TIME_SLOTS}."
        )
    return sorted(
        {part.parent for part in parts},
        key=lambda folder: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(folder)),
    )


class Folder:
    """Raises UserError for a fault in its tables, names or video. A picture's fault is only noted."""

    def __init__(
        self, path: PurePosixPath, entries: Sequence[LargeEntry], loose_videos: Sequence[LargeEntry]
    ) -> None:
        self.name = path.name or "video"
        self.notes: list[str] = []
        self._parts = defaultdict(list)
        for entry in sorted(entries, key=lambda entry: (len(entry.path.name), entry.path.name)):
            self._parts["" if entry.path.parent == path else entry.path.parent.name.lower()].append(entry)

        self.coverage = self._small_file(COVERAGE_FILE) if self._beside(COVERAGE_FILE) else None
        with self._named():
            self.about = self._about()
            self.test_places = layout.read_test_places(self._small_file(layout.TEST_PLACES_FILE))
            self.names = cfiv.read_names(self._small_file(cfiv.NAMES_FILE))
            for name in self.names.values():
                check_spelling(name)
        times = self._parts[cfiv.TIME_SLOTS]
        self.tables = [each for each in times if cfiv.is_table(each.path.name)]
        self.exact_frames = [each for each in times if each.path.name == cfiv.EXACT_FRAMES_FILE]
        self.faces, self.test = self._numbered(cfiv.FACES), self._numbered(layout.TEST)
        self.unseen = [each for each in self._parts[layout.UNSEEN] if is_picture_name(each.path.name)]
        self.video = self._video(loose_videos)
        self.video_file: Path | None = None
        self.pictures: dict[LargeEntry, Picture] = {}

    @property
    def numbers(self) -> list[int]:
        found = {*self.names, *map(number_of, (*self.tables, *self.faces, *self.test))}
        return sorted(number for number in found if number is not None)

    def name_of(self, entry: LargeEntry) -> str:
        return f"{self.name}/{entry.path.parent.name}/{entry.path.name}"

    def check(self, unpacker: Unpacker, scratch: Path) -> None:
        """Does the slow work, so that saving holds the database only briefly."""
        if len(self.numbers) > MAX_CHARACTERS:
            raise UserError(f"{self.name} is over the limit of {MAX_CHARACTERS:,} characters in one video.")
        if self.video:
            self.video_file = unpacker.on_disk(self.video)
        clock = (
            probe(self.video_file, self.video.path.name).clock
            if self.video and self.video_file
            else hundredths_clock()
        )
        if self.coverage is not None:
            with self._named():
                read_coverage(self.coverage, clock.frames)
        if self.tables:
            files = {
                self.name_of(each): each.read(MAX_SMALL_FILE_BYTES)
                for each in self.tables + self.exact_frames
            }
            timed = cfiv.read_time_slots(files, clock)
            self.notes += [
                f"{self.name} has no table for character {number}, who therefore counts as never on screen."
                for number in self.numbers
                if number not in timed
            ]
        for entry in self.faces:
            try:
                pixels = read_picture(unpacker.on_disk(entry), self.name_of(entry))
            except UserError as error:
                self.notes.append(str(error))
                continue
            self.pictures[entry] = Picture(scratch / uuid4().hex, pixels.shape, source_of(pixels))
            write_jpeg(pixels, self.pictures[entry].file)

    @contextmanager
    def _named(self) -> Iterator[None]:
        """Every folder has a file of that name, so its faults must say whose it is."""
        try:
            yield
        except UserError as error:
            raise UserError(f"{self.name}: {error}") from error

    def _about(self) -> layout.About:
        about = layout.read_about(self._small_file(layout.ABOUT_FILE), bool(self._beside(layout.RUN_FILE)))
        for field, known in {"split": Video.Split.values, "labels": Timeline.MadeBy.values}.items():
            if (word := getattr(about, field)) not in ("", *known):
                self.notes.append(
                    f"{self.name}/{layout.ABOUT_FILE}: {word[:40]!r} was passed over, "
                    f"since {field} must be one of {', '.join(known)}."
                )
                about = about._replace(**{field: ""})  # type: ignore[arg-type]
        return about

    def _beside(self, name: str) -> LargeEntry | None:
        return next((each for each in self._parts[""] if each.path.name.lower() == name), None)

    def _small_file(self, name: str) -> bytes:
        return entry.read(MAX_SMALL_FILE_BYTES) if (entry := self._beside(name)) else b"{}"

    def _numbered(self, part: str) -> list[LargeEntry]:
        pictures = [each for each in self._parts[part] if is_picture_name(each.path.name)]
        self.notes += [
            f"{self.name_of(each)} was left out: it doesn't start with a character's number, as in 0_a.png."
            for each in pictures
            if number_of(each) is None
        ]
        return [each for each in pictures if number_of(each) is not None]

    def _video(self, loose: Sequence[LargeEntry]) -> LargeEntry | None:
        own = list(filter(is_video, self._parts[""]))
        videos = [each for each in own or loose if each.path.stem == self.name] or own
        if len(videos) > 1:
            raise UserError(
                f"{self.name} has several videos: {', '.join(each.path.name for each in videos)}."
            )
        return videos[0] if videos else None
