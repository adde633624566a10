"""Adding a video, and preparing it for the browser."""

from pathlib import Path

from django.db import transaction
from django.dispatch import Signal

from annotations.errors import UserError
from annotations.jobs.control import start_job
from annotations.models import Job, Project, Video

video_prepared = Signal()
"""Sent with `video`, in the transaction that makes it ready."""


@transaction.atomic
def add_video(project: Project, name: str, file: Path) -> Video:
    """`file` must be on the data folder's disk. It is linked, not moved, so a rollback loses nothing."""
    video = Video.objects.create(project=project, name=name, job=start_job(project, Job.Kind.PREPARE_VIDEO))
    video.folder.mkdir(parents=True)
    video.original.hardlink_to(file)
    return video


def require_ready(video: Video) -> None:
    if video.state == Video.State.PREPARING:
        raise UserError(f"{video.name} is still being prepared. Try again when it is ready.")
    if video.state == Video.State.FAILED:
        raise UserError(f"{video.name} could not be prepared. Delete it and upload it again.")
