"""Reading a project's archive, which may have been made by anyone."""

import json
import shutil
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import F

from annotations.errors import UserError
from annotations.formats.archives import LargeEntry, stream_zip
from annotations.jobs.control import change, requeue
from annotations.jobs.in_turns import save_in_turns
from annotations.jobs.lease import Lease
from annotations.models import Character, Job, Project, Stretch, TimelineSlot, User, Video
from annotations.teamwork.assigning import release_work
from tracking.archives.contents import FORMAT_VERSION, HEADER_FILE, JOBS, TABLES, Table
from tracking.archives.ids import Ids
from tracking.archives.rows import Loader
from tracking.archives.shapes import TEXT
from tracking.engine import arrays
from tracking.engine.settings import METHODS
from tracking.exports.steps import split_progress
from tracking.imports.unpacking import Unpacker
from tracking.models import Run
from tracking.overview.digests import refresh
from tracking.wording import holdings

MAX_HEADER_BYTES = 2**20
# No account's name can hold a space, so this is never anyone's on this server.
STAND_IN = " (imported)"
# The work that nobody asked for, and that its subject is no use without.
RESUMED = (Job.Kind.PREPARE_VIDEO, Job.Kind.MAKE_PROXY, Job.Kind.CHECK_FACE, Job.Kind.ANALYSE)

_DAMAGE = (
    *(ArithmeticError, AttributeError, EOFError, LookupError, RecursionError, TypeError, ValueError),
    *(DataError, IntegrityError, ValidationError, zipfile.BadZipFile),
    *(FileExistsError, FileNotFoundError, IsADirectoryError, NotADirectoryError),
)


class Archive:
    def __init__(self, entries: Sequence[LargeEntry], unpacker: Unpacker, lease: Lease) -> None:
        header = next(entry for entry in entries if entry.path.name == HEADER_FILE)
        top = header.path.parent
        if any(top not in entry.path.parents for entry in entries):
            raise UserError("An archive must be imported on its own, with no other files.")
        self.notes: list[str] = []
        self._lease, self._project, self._to_resume = lease, lease.job.project, list[int]()
        self._root, self._ids = lease.scratch() / "archive", Ids()
        _require_empty(self._project)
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

    def save(self, author: User, progress: Callable[[float], None]) -> None:
        """Into a draft project, which nobody sees, and which goes if the job fails."""
        loading, placing = split_progress(progress, [3, 1])
        self._author = author
        with transaction.atomic():
            self._lease.write()
            # An earlier attempt's.
            self._lease.job.drafts.all().delete()
            self._draft = Project.objects.create(name=self._project.name, draft_of=self._lease.job)
        save_in_turns(self._lease, self._load(), loading)
        with _reading("rows"):
            self._check(self._draft)
            folders = [
                each for table in TABLES if table.has_files for each in self._folders(table, self._draft)
            ]
            save_in_turns(self._lease, self._place(folders), placing)

    def finish(self) -> str:
        """Hands the draft's rows to the project. Call it in a transaction. Returns a summary."""
        project, draft = self._project, Project.objects.filter(pk=self._draft.pk)
        _require_empty(project)
        for table in TABLES:
            if table.model is Project:
                Project.objects.filter(pk=project.pk).update(
                    **draft.values(*table.fields.keys() - {"id"}).get()
                )
            elif table.to_project == "project":
                table.model._base_manager.filter(project=self._draft).update(project=project)
        draft.delete()
        requeue(Job.objects.filter(pk__in=self._to_resume))
        for absent in User.objects.filter(pk__in=self._ids.of[User].values()).exclude(pk=self._author.pk):
            release_work(project, absent)
        return f"{holdings(project)}, from an archive"

    def _load(self) -> Iterator[float]:
        with _reading(HEADER_FILE):
            for old, name in self._header["authors"].items():
                self._ids.of[User][int(old)] = _author(TEXT(name, self._ids), self._author).pk
                yield 0
        loader = Loader(self._draft, self._ids)
        tables = [table for table in TABLES if (self._root / table.rows_file).exists()]
        done, total = 0, sum((self._root / table.rows_file).stat().st_size for table in tables)
        for table in tables:
            with _reading(table.rows_file):
                for rows, size in loader.load(table, self._root / table.rows_file):
                    if table is JOBS:
                        self._stop(rows)
                    done += size
                    yield done / total
        with _reading("rows"):
            yield from (1 for _ in loader.finish())

    def _place(self, folders: Sequence[tuple[Path, Path]]) -> Iterator[float]:
        """Moves the files to their rows, then works out the videos' figures."""
        for staged, folder in folders:
            folder.parent.mkdir(parents=True, exist_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            staged.replace(folder)
            yield 0
        for done, video in enumerate(videos := self._ids.of[Video].values(), 1):
            refresh(video=video)
            yield done / len(videos)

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

    def _stop(self, jobs: Sequence[Job]) -> None:
        """No worker here holds the unfinished ones, and none may take them while they are a draft's."""
        for job in jobs:
            if job.unfinished:
                stopped = Job.State.CANCELLED
                change(Job.objects.filter(pk=job.pk), state=stopped, stage=stopped.label)
                if job.kind in RESUMED:
                    self._to_resume.append(job.pk)
                else:
                    self.notes = ["Runs that were unfinished when the archive was made have been cancelled."]


def _require_empty(project: Project) -> None:
    if project.videos.exists() or project.characters.exists() or project.exports.exists():
        raise UserError(f"An archive needs an empty project, and {project.name} is not. Make a new one.")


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
