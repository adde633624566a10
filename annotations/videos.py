"""Adding a video, and preparing it for the browser."""

from pathlib import Path, PurePosixPath
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from annotations.errors import UserError
from annotations.jobs.control import requeue, start_job
from annotations.models import Job, Project, Video
from annotations.refusals import ConflictError

video_probed = Signal()
"""Sent with `video` and its `clock`, before the slow work. A receiver may refuse it with UserError."""

video_prepared = Signal()
"""Sent with `video`, in the transaction that makes it ready and once its files are in place."""


@transaction.atomic
def add_video(project: Project, name: str, file: Path) -> Video:
    """`file` must be on the data folder's disk. It is linked, not moved, so a rollback loses nothing."""
    video = Video.objects.create(project=project, name=name, job=start_job(project, Job.Kind.PREPARE_VIDEO))
    video.folder.mkdir(parents=True)
    video.original.hardlink_to(file)
    return video


def add_missing_video(project: Project, name: str, **stated: Any) -> Video:
    """A video that is known only from a dataset, until its file is attached."""
    job = project.jobs.create(kind=Job.Kind.PREPARE_VIDEO, state=Job.State.CANCELLED)
    return Video.objects.create(project=project, name=name, job=job, missing=True, **stated)


def missing_video_called(project: Project, name: str) -> Video | None:
    """Whatever the endings: vct1.mkv is a copy of vct1.mp4. None if the name fits several."""
    stem = PurePosixPath(name).stem.casefold()
    missing = (video for video in project.videos.filter(missing=True) if not video.job.unfinished)
    found = [video for video in missing if PurePosixPath(video.name).stem.casefold() == stem]
    return found[0] if len(found) == 1 else None


def require_missing(video: Video) -> None:
    if video.state != Video.State.MISSING:
        raise ConflictError(f"{video.name} has its file already.")


@transaction.atomic
def attach_file(video: Video, file: Path) -> None:
    """Takes `file` as `add_video` does. If it can't be prepared, the video is missing again."""
    require_missing(Video.objects.get(pk=video.pk))
    video.folder.mkdir(parents=True, exist_ok=True)
    video.original.unlink(missing_ok=True)
    video.original.hardlink_to(file)
    job = Job.objects.filter(pk=video.job_id)
    job.update(lost_attempts=0)
    requeue(job)


def require_ready(video: Video) -> None:
    if video.state == Video.State.MISSING:
        raise UserError(f"{video.name} was imported without its file. Attach the file first.")
    if video.state == Video.State.PREPARING:
        raise UserError(f"{video.name} is still being prepared. Try again when it is ready.")
    if video.state == Video.State.FAILED:
        raise UserError(f"{video.name} could not be prepared. Delete it and upload it again.")


def require_frame(video: Video, frame: int) -> None:
    require_ready(video)
    if frame > (last := (video.frames or 0) - 1):
        raise UserError(f"{video.name} has no frame {frame}: its last is {last}.")
