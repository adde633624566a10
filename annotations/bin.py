"""Deleted videos and projects wait here, out of everything's sight, until they are restored or erased."""

from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from annotations.embeddings import compare_faces_soon
from annotations.jobs.control import change, requeue
from annotations.models import Face, Job, Project, Video

M = TypeVar("M", bound=Model)

PAUSED = "Stopped while in the bin"

# The lookups to the videos that a row holds or works on, where those are not on the way to its project.
_VIDEOS = {
    "Upload": ("video",),
    "Face": ("video",),
    "Export": ("videos",),
    "Export_videos": ("export__videos",),
    "Job": (
        *("video", "previewed_video", "face__video", "run__video", "discovery__video", "export__videos"),
        *("correction__timeline__video", "answer__correction__timeline__video"),
    ),
}

erasing = Signal()
"""Sent with `project`, just before it or one of its videos is erased."""


def outside_bin(rows: QuerySet[M], to_project: str) -> QuerySet[M]:
    """`to_project` is the lookup from the rows to their project."""
    rows = rows.filter(**{"binned_at" if to_project == "pk" else f"{to_project}__binned_at": None})
    if rows.model is Video:
        rows = rows.filter(binned_at=None)
    if to_project.endswith("video__project"):
        rows = rows.filter(**{f"{to_project.removesuffix('project')}binned_at": None})
    for lookup in _VIDEOS.get(rows.model.__name__, ()):
        rows = rows.exclude(**{f"{lookup}__in": Video.with_binned.exclude(binned_at=None)})
    return rows


@transaction.atomic
def bin_video(video: Video) -> None:
    Video.objects.filter(pk=video.pk).update(binned_at=timezone.now())
    _pause_jobs(video.project)
    compare_faces_soon(video.project)


@transaction.atomic
def bin_project(project: Project) -> None:
    # The shared moment tells these videos from those that were binned on their own.
    now = timezone.now()
    project.videos.update(binned_at=now)
    Project.objects.filter(pk=project.pk).update(binned_at=now)
    _pause_jobs(project)


@transaction.atomic
def restore_video(video: Video) -> None:
    Video.with_binned.filter(pk=video.pk).update(binned_at=None)
    _resume_jobs(video.project)
    compare_faces_soon(video.project)


@transaction.atomic
def restore_project(project: Project) -> None:
    Video.with_binned.filter(project=project, binned_at=project.binned_at).update(binned_at=None)
    Project.with_binned.filter(pk=project.pk).update(binned_at=None)
    _resume_jobs(project)


def erase_video(video: Video) -> None:
    """Also the faces that were cut from it, and the exports that hold either."""
    with transaction.atomic():
        # Someone may have restored it meanwhile.
        video = Video.with_binned.exclude(binned_at=None).get(pk=video.pk)
        about_it = Q(*((lookup, video) for lookup in _VIDEOS["Job"]), _connector=Q.OR)
        jobs = list(Job.objects.filter(about_it).values_list("pk", flat=True))
        erasing.send(Project, project=video.project)
        Face.with_binned.filter(video=video).delete()
        video.delete()
        Job.objects.filter(pk__in=jobs).delete()
    _clear_journal()


def erase_project(project: Project) -> None:
    with transaction.atomic():
        project = Project.with_binned.exclude(binned_at=None).get(pk=project.pk)
        erasing.send(Project, project=project)
        project.delete()
    _clear_journal()


def _pause_jobs(project: Project) -> None:
    """Not by cancelling them, which would clear away the files that they need in order to go on."""
    unfinished = project.jobs.filter(state__in=Job.UNFINISHED)
    binned = unfinished.exclude(pk__in=outside_bin(unfinished, "project").values("pk"))
    Job.objects.filter(leader__in=binned).delete()
    change(binned, state=Job.State.CANCELLED, stage=PAUSED, seconds_left=None)


def _resume_jobs(project: Project) -> None:
    paused = outside_bin(project.jobs.filter(state=Job.State.CANCELLED, stage=PAUSED), "project")
    requeue(Job.objects.filter(pk__in=paused.values("pk")))


def _clear_journal() -> None:
    """SQLite's journal still has the deleted rows, and with them the faces' embeddings."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
