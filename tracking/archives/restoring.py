"""Reading a project's archive, which may have been made by anyone."""

import json
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.db.models import F

from annotations.errors import UserError
from annotations.formats.archives import LargeEntry, stream_zip
from annotations.jobs.control import change, requeue
from annotations.models import Character, Job, Project, Stretch, TimelineSlot, User, Video
from annotations.teamwork.assigning import release_work
from tracking.archives.contents import FORMAT_VERSION, HEADER_FILE, TABLES, Table
from tracking.archives.ids import Ids
from tracking.archives.rows import Loader
from tracking.archives.shapes import TEXT
from tracking.engine import arrays
from tracking.engine.settings import METHODS
from tracking.imports.unpacking import Unpacker
from tracking.models import Run
from tracking.wording import holdings

MAX_HEADER_BYTES = 2**20
# No account's name can hold a space, so this is never anyone's on this server.
STAND_IN = " (imported)"
# The work that nobody asked for, and that its subject is no use without.
RESUMED = (Job.Kind.PREPARE_VIDEO, Job.Kind.CHECK_FACE, Job.Kind.ANALYSE)

_DAMAGE = (
    *(ArithmeticError, AttributeError, EOFError, LookupError, RecursionError, TypeError, ValueError),
    *(DataError, IntegrityError, ValidationError, zipfile.BadZipFile),
    *(FileExistsError, FileNotFoundError, IsADirectoryError, NotADirectoryError),
)


class Archive:
    def __init__(self, entries: Sequence[LargeEntry], unpacker: Unpacker, scratch: Path) -> None:
        header = next(entry for entry in entries if entry.path.name == HEADER_FILE)
        top = header.path.parent
        if any(top not in entry.path.parents for entry in entries):
            raise UserError("An archive must be imported on its own, with no other files.")
        self.notes: list[str] = []
        self._root, self._ids = scratch / "archive", Ids()
        with _reading(HEADER_FILE):
            self._header = json.loads(header.read(MAX_HEADER_BYTES))
            if self._header["format_version"] > FORMAT_VERSION:
                raise UserError(
                    "The archive is from a newer version of ViCTer Web. Update this server first."
                )
            if len(entries) <= self._header["files"]:
                raise ValueError("some of the files that it counts are missing")
        for entry in entries:
            with _reading(entry.path.name):
                # No path of an entry leads out of its folder.
                target = self._root / entry.path.relative_to(top)
                target.parent.mkdir(parents=True, exist_ok=True)
                unpacker.write(entry, target)
        originals = self._root.glob("files/video/*/original")
        self._checksums = {
            path.parent.name: unpacker.checksum(path) for path in filter(Path.is_file, originals)
        }

    def save(self, project: Project, author: User) -> str:
        """Call it in a transaction. Returns a summary."""
        if project.videos.exists() or project.characters.exists() or project.exports.exists():
            raise UserError(f"An archive needs an empty project, and {project.name} is not. Make a new one.")
        with _reading(HEADER_FILE):
            for old, name in self._header["authors"].items():
                self._ids.of[User][int(old)] = _author(TEXT(name, self._ids), author).pk
        loader = Loader(project, self._ids)
        for table in TABLES:
            if (rows := self._root / table.rows_file).exists():
                with _reading(table.rows_file):
                    loader.load(table, rows)
        with _reading("rows"):
            loader.finish()
            self._check(project)
            folders = [each for table in TABLES if table.has_files for each in self._folders(table, project)]
        self._settle_jobs()
        for absent in User.objects.filter(pk__in=self._ids.of[User].values()).exclude(pk=author.pk):
            release_work(project, absent)
        for staged, folder in folders:
            # An attempt that died between moving its files and committing may have left some.
            shutil.rmtree(folder, ignore_errors=True)
            folder.parent.mkdir(parents=True, exist_ok=True)
            staged.replace(folder)
        return f"{holdings(project)}, from an archive"

    def _check(self, project: Project) -> None:
        for old, new in self._ids.of[Video].items():
            video, staged = Video.objects.get(pk=new), self._root / "files" / "video" / str(old)
            # Analyses are kept under a video's checksum, so a false one would reach another video's.
            if (video.sha256 or video.ready) and video.sha256 != self._checksums.get(str(old)):
                raise ValueError(f"{video.name} doesn't have its checksum")
            if video.ready:
                edges = np.fromfile(staged / Video.TIMESTAMPS, "<f8")
                if len(edges) - 1 != video.frames or not (np.diff(edges) > 0).all() or not video.truth:
                    raise ValueError(f"{video.name} lacks its timestamps or its ground truth")
        for model in (TimelineSlot, Stretch):
            rows: Any = model.objects.filter(timeline__video__project=project)
            if rows.exclude(start__lt=F("end"), end__lte=F("timeline__video__frames")).exists():
                raise ValueError("a slot lies outside its video")
        if Run.objects.filter(video__project=project).exclude(method__in=METHODS).exists():
            raise ValueError("a run has an unknown method")

    def _folders(self, table: Table, project: Project) -> Iterator[tuple[Path, Path]]:
        """Where each row's files are, and where they belong."""
        rows = table.rows(project).in_bulk()
        for old, new in self._ids.of[table.model].items():
            if (staged := self._root / "files" / table.name / str(old)).is_dir():
                for name, columns in table.id_arrays.items():
                    if (staged / name).exists():
                        self._renumber(staged / name, columns)
                yield staged, rows[new].folder

    def _renumber(self, path: Path, columns: Sequence[str]) -> None:
        with path.open("rb") as file:
            # It is a zip too, and held to the same limits.
            stream_zip(file, path.name)
        table = arrays.read(path)
        for name in table.keys() & columns:
            olds, places = np.unique(table[name].astype(np.int64), return_inverse=True)
            # Negative numbers stand for nobody, or for doubt.
            news = [old if old < 0 else self._ids.perhaps_gone(Character, old) for old in olds.tolist()]
            table[name] = np.array(news, np.int64)[places].reshape(table[name].shape)
        arrays.write(path, table)

    def _settle_jobs(self) -> None:
        """No worker here holds the jobs that were unfinished when the archive was made."""
        ours = set(self._ids.of[Job].values())
        for job in Job.objects.filter(state__in=Job.UNFINISHED):
            row = Job.objects.filter(pk=job.pk)
            if job.pk in ours and job.kind in RESUMED:
                requeue(row)
            elif job.pk in ours:
                change(row, state=Job.State.CANCELLED, stage=Job.State.CANCELLED.label)
                self.notes = ["Runs that were unfinished when the archive was made have been cancelled."]


def _author(name: str, importer: User) -> User:
    """Work keeps its author's name, but no other account here is made out to have done it."""
    if name == importer.username:
        return importer
    stand_in = name.removesuffix(STAND_IN)[: 150 - len(STAND_IN)] + STAND_IN
    return User.objects.get_or_create(
        username=stand_in, defaults={"is_active": False, "password": make_password(None)}
    )[0]


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = error.strerror if isinstance(error, OSError) else " ".join(str(error).split())[:200]
        cause = str(cause).encode(errors="replace").decode()
        raise UserError(
            f"The archive is damaged or was changed ({part}: {cause}). Nothing was imported."
        ) from error
