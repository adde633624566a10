"""The rules of runs that need no model, and so can be applied in the web process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotations import boxes
from annotations.cast import join_cast
from annotations.errors import UserError
from annotations.faces import place_in_frame
from annotations.jobs.control import start_job
from annotations.models import Character, Face, Job, Timeline, Video
from annotations.videos import require_ready
from tracking.engine.cache import forget
from tracking.engine.models.choice import stored_choice
from tracking.engine.settings import METHODS, RunSettings
from tracking.models import ConfirmedFace, Run


class Query(NamedTuple):
    """A face that the user has drawn a box round, and whose it is."""

    character: Character
    frame: int
    region: boxes.Box


def labelled_faces(video: Video) -> QuerySet[Face]:
    """The faces that a run on `video` learns from. Raises UserError if there are none."""
    faces = Face.objects.filter(character__in=video.cast.all(), box__isnull=False)
    if not faces.exists():
        raise UserError(f"Nobody in the cast of {video.name} has a face yet. Name the cast, then track.")
    return faces


@transaction.atomic
def start_run(video: Video, settings: RunSettings, query: Query | None = None) -> Run:
    require_ready(video)
    options = asdict(settings)
    run = Run(video=video, method=options.pop("method"), options=options)
    if query:
        run.query = _accept(query, video, settings)
    else:
        labelled_faces(video)
    choice = stored_choice()
    run.job = start_job(video.project, Job.Kind.TRACK, models=asdict(choice) if choice else None)
    run.save()
    return run


def _accept(query: Query, video: Video, settings: RunSettings) -> dict[str, Any]:
    character, frame, region = query
    if not METHODS[settings.method].takes_query:
        raise UserError(f"The {settings.method} method takes no query. Use the dvt method.")
    join_cast(character, video)
    return {"character": character.pk, "frame": frame, "region": place_in_frame(video, frame, region)}


def looked_for(timeline: Timeline) -> set[int]:
    """Those whose empty lane in a prediction, or in its correction, means that they are absent."""
    run = Run.objects.filter(timeline=timeline.source_id or timeline.pk).first()
    return set(map(run.current, run.sought)) if run else set()


def follow_merge(old: Character, new: Character) -> None:
    ConfirmedFace.objects.filter(character=old).update(character=new)
    for run in Run.objects.filter(video__project=old.project_id):
        run.merges.append([old.pk, new.pk])
        run.save(update_fields=["merges"])


def forget_lost_faces(project: int) -> None:
    """A run keeps its pictures' embeddings for its corrections, whose answers then no longer spread."""
    faces = set(Face.with_binned.filter(character__project=project).values_list("pk", flat=True))
    for path in bases_holding(project, lambda face: face not in faces):
        path.unlink(missing_ok=True)


def bases_holding(project: int, wanted: Callable[[int], bool]) -> set[Path]:
    """The files in which the project's runs keep the embedding of such a face."""
    runs = Run.objects.filter(video__project=project).only("pictures")
    return {run.folder / Run.BASIS for run in runs if any(wanted(face) for _, face in run.pictures)}


def forget_unused_analysis(sha256: str) -> None:
    """Analyses are cached by content, so one stays for as long as any video has that content."""
    if not Video.with_binned.filter(sha256=sha256).exists():
        forget(sha256)


@contextmanager
def caching(video: Video) -> Iterator[None]:
    """For work that writes to the video's cache, which must go again if the video is erased meanwhile."""
    try:
        yield
    finally:
        forget_unused_analysis(video.sha256)
