"""A CFIV dataset into a project."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from django.db import transaction

from annotations.cast import add_character, find_character, unused_name
from annotations.errors import UserError
from annotations.faces import add_jpeg
from annotations.formats.archives import LargeEntry
from annotations.formats.coverage import COVERAGE_FILE
from annotations.jobs.in_turns import save_in_turns
from annotations.jobs.lease import Lease
from annotations.models import Character, Timeline, User, Video
from annotations.models.projects import MAX_NAME_LENGTH
from annotations.videos import add_missing_video, attach_file
from tracking.imports.folders import MAX_SMALL_FILE_BYTES, Folder, find_folders, is_video, number_of
from tracking.imports.models import ImportedFile
from tracking.imports.unpacking import Unpacker
from tracking.wording import count

MAX_VIDEOS = 1000
MAX_FACES = 10_000

Role, UNSTATED = ImportedFile.Role, Timeline.MadeBy.UNSTATED


class Dataset:
    def __init__(self, entries: Sequence[LargeEntry], unpacker: Unpacker, lease: Lease) -> None:
        self._lease, self._project = lease, lease.job.project
        paths = dict.fromkeys(find_folders(entries))
        if len(paths) > MAX_VIDEOS:
            raise UserError(f"One import takes at most {MAX_VIDEOS:,} videos.")
        within = defaultdict(list)
        for entry in entries:
            within[next((path for path in entry.path.parents[:2] if path in paths), None)].append(entry)
        loose = list(filter(is_video, within[None]))
        self._folders = [Folder(path, within[path], loose) for path in paths]
        if sum(len(folder.faces) for folder in self._folders) > MAX_FACES:
            raise UserError(f"One import takes at most {MAX_FACES:,} face pictures.")
        for folder in self._folders:
            folder.check(unpacker, lease.scratch())
        self.notes = [note for folder in self._folders for note in folder.notes] + [
            f"{video.path.name} was left out: no CFIV folder has its name."
            for video in loose
            if not any(folder.video == video for folder in self._folders)
        ]
        self._uncommitted: list[Path] = []

    def save(self, author: User, progress: Callable[[float], None]) -> None:
        """A video at a time. Another attempt goes on after those that are in."""
        try:
            save_in_turns(self._lease, self._steps(author), progress)
        except BaseException:
            for made in self._uncommitted:
                shutil.rmtree(made, ignore_errors=True)
            raise

    def finish(self) -> str:
        """Returns a summary."""
        characters = self._project.characters.filter(videos__in=self._lease.job.arguments["saved"]).distinct()
        summary = f"{count(len(self._folders), 'video')} and {count(characters.count(), 'character')}"
        missing = sum(folder.video is None for folder in self._folders)
        return f"{summary}, with {count(missing, 'video file')} still to attach" if missing else summary

    def _steps(self, author: User) -> Iterator[float]:
        saved = self._lease.job.arguments.get("saved", [])
        for folder in self._folders[len(saved) :]:
            transaction.on_commit(self._uncommitted.clear)
            saved.append(self._save(folder, author).pk)
            self._lease.remember(saved=saved)
            yield len(saved) / len(self._folders)

    def _save(self, folder: Folder, author: User) -> Video:
        about, told = folder.about, self._lease.job.project_import.made_by
        name = about.name or (folder.video.path.name if folder.video else f"{folder.name}.mp4")
        video = add_missing_video(
            self._project,
            name[:MAX_NAME_LENGTH],
            source=about.source,
            licence=about.licence,
            split=about.split,
            stated_maker=about.labels if told == UNSTATED or about.labels not in ("", UNSTATED) else told,
            stated_from_prediction=about.from_prediction,
            # A file that came with its times is the right one, even if it was converted on the way.
            stated_sha256="" if folder.video else about.sha256,
        )
        cast = _cast(folder, video)
        video.cast.set(cast.values())
        for file in _waiting_files(folder, cast):
            file.video, file.author = video, author
            file.save()
        for entry, (jpeg, shape, source) in folder.pictures.items():
            character = cast[number_of(entry)]
            if not character.faces.filter(source=source).exists():
                face = add_jpeg(character, entry.path.name, shape, source, jpeg.replace)
                self._uncommitted.append(face.folder)
        if folder.video_file:
            self._uncommitted.append(video.folder)
            attach_file(video, folder.video_file)
        return video


def _cast(folder: Folder, video: Video) -> dict[int | None, Character]:
    """A name is the same character in every video, but a bare number is someone else in each."""
    project, cast = video.project, dict[int | None, Character]()
    for number in folder.numbers:
        known = find_character(project, folder.names[number]) if number in folder.names else None
        if known and known not in cast.values():
            cast[number] = known
        else:
            name = folder.names.get(number) or f"{folder.name[:200]} character {number}"
            cast[number] = add_character(project, unused_name(project, name), video=video)
    return cast


def _waiting_files(folder: Folder, cast: dict[int | None, Character]) -> Iterator[ImportedFile]:
    def kept(entry: LargeEntry, role: str, character: Character | None = None) -> ImportedFile:
        frame, box = folder.test_places.get("/".join(entry.path.parts[-2:]), (None, None))
        content = entry.read(MAX_SMALL_FILE_BYTES)
        return ImportedFile(
            role=role, name=folder.name_of(entry), content=content, character=character, frame=frame, box=box
        )

    yield from (kept(entry, Role.TABLE, cast[number_of(entry)]) for entry in folder.tables)
    yield from (kept(entry, Role.EXACT_FRAMES) for entry in folder.exact_frames)
    yield from (kept(entry, Role.TEST_PICTURE, cast[number_of(entry)]) for entry in folder.test)
    yield from (kept(entry, Role.TEST_PICTURE) for entry in folder.unseen)
    if folder.coverage:
        yield ImportedFile(role=Role.COVERAGE, name=COVERAGE_FILE, content=folder.coverage)
