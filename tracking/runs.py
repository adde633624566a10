"""The rules of runs that need no model, and so can be applied in the web process."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from annotations.errors import UserError
from annotations.jobs.control import start_job
from annotations.models import Face, Job, Video
from annotations.videos import require_ready
from tracking.engine.chunks import forget
from tracking.engine.models.choice import stored_choice
from tracking.engine.settings import RunSettings
from tracking.models import Run


def labelled_faces(video: Video) -> QuerySet[Face]:
    """The faces that a run on `video` learns from. Raises UserError if there are none."""
    faces = Face.objects.filter(character__project=video.project_id, box__isnull=False)
    if not faces.exists():
        raise UserError("No character has a labelled face yet. Give at least one of them a face, then track.")
    return faces


@transaction.atomic
def start_run(video: Video, settings: RunSettings) -> Run:
    require_ready(video)
    labelled_faces(video)
    choice = stored_choice()
    job = start_job(video.project, Job.Kind.TRACK, models=asdict(choice) if choice else None)
    return Run.objects.create(video=video, method=settings.method, stride=settings.stride, job=job)


def forget_unused_analysis(sha256: str) -> None:
    """Analyses are cached by content, so one stays for as long as any video has that content."""
    if not Video.objects.filter(sha256=sha256).exists():
        forget(sha256)
