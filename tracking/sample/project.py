"""The sample project, made through the same functions and jobs as anyone's."""

import shutil
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from annotations.accounts.first_account import adopt_ownerless_projects
from annotations.cast import add_character
from annotations.errors import UserError
from annotations.faces import add_picture
from annotations.formats import cfiv
from annotations.importing import import_files
from annotations.jobs.control import requeue
from annotations.models import Job, Project, Video
from annotations.timeline.metrics import score
from annotations.videos import add_video
from tracking.engine.settings import METHODS, RunSettings
from tracking.models import Sample
from tracking.runs import start_run
from tracking.sample.film import render_sample

POLL_SECONDS = 0.25
QUIET_SECONDS = 5

Say = Callable[[str], None]


def complete_sample(say: Say) -> None:
    """Takes the sample on from wherever the last start left it. Needs workers to be running."""
    # Each line once: jobs tend to fail for the same cause, and a stage can stand still.
    say = cache(say)
    film = Path(settings.DATA_DIR) / "sample"
    try:
        sample = Sample.objects.first() or _create(film, say)
        if sample.video:
            _track(sample.video, film, say)
    except ObjectDoesNotExist:
        say("Sample: deleted before it was finished.")
    except UserError as error:
        say(f"Sample: {error} The next start will try again.")
        return
    Sample.objects.update(finished=True)
    shutil.rmtree(film, ignore_errors=True)


def _create(film: Path, say: Say) -> Sample:
    say("Sample: rendering a short synthetic film")
    shutil.rmtree(film, ignore_errors=True)
    render_sample(film)
    parts = cfiv.find_parts(film)
    names = cfiv.read_names((film / cfiv.NAMES_FILE).read_bytes())
    with transaction.atomic():
        project = Project.objects.create(name="Sample", synthetic=True)
        adopt_ownerless_projects()
        for number, pictures in cfiv.face_files(parts.faces).items():
            character = add_character(project, names[number])
            for picture in pictures:
                add_picture(character, picture, picture.name)
        return Sample.objects.create(video=add_video(project, parts.video.name, parts.video))


def _track(video: Video, film: Path, say: Say) -> None:
    # What failed last time may have lacked only a connection, to download the models.
    jobs = video.project.jobs.order_by("pk")
    requeue(jobs.filter(state=Job.State.FAILED).exclude(face=None, run=None, discovery=None))
    for job in jobs.filter(kind=Job.Kind.CHECK_FACE) | jobs.filter(video=video):
        _wait_for(job, say)

    with transaction.atomic():
        video = Video.objects.get(pk=video.pk)
        if not (truth := video.truth):
            return
        if truth.version == 0:
            files = [film / cfiv.NAMES_FILE, *(film / cfiv.TIME_SLOTS).iterdir()]
            import_files(truth, None, {file.name: file.read_bytes() for file in files})
        run = video.runs.last() or start_run(video, RunSettings())

    _wait_for(run.job, say)
    run.refresh_from_db()
    if run.job.state == Job.State.FAILED:
        raise UserError("Tracking failed.")
    if run.timeline:
        iou = score(truth.lanes(), run.timeline.lanes()).iou or 0
        say(f"Sample: tracked with {METHODS[run.method].label}, IoU {iou:.2f} (the film is synthetic)")


def _wait_for(job: Job, say: Say) -> None:
    said_at = time.monotonic()
    job.refresh_from_db()
    while job.unfinished:
        if job.state == Job.State.RUNNING and time.monotonic() - said_at > QUIET_SECONDS:
            said_at = time.monotonic()
            say(f"Sample: {job.stage} ({job.progress:.0%})")
        time.sleep(POLL_SECONDS)
        job.refresh_from_db()
    if job.error:
        say(f"Sample: {job.error}")
