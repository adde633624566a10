"""Starting, cancelling and rescuing jobs: all that happens to one from outside its worker."""

import logging
import shutil
from pathlib import Path
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.dispatch import Signal

from annotations.errors import UserError
from annotations.jobs.heartbeat import heard_within
from annotations.jobs.subjects import obstacle_to_retry
from annotations.jobs.workers import idle_workers
from annotations.models import Job, Project, Worker
from annotations.refusals import DISK_FULL, UNEXPECTED

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
GAVE_UP = "The worker stopped three times while doing this. The machine may have too little memory for it."
OUR_FAULTS = (GAVE_UP, DISK_FULL, UNEXPECTED)
"""Errors that say nothing against a job's input, which is therefore worth keeping."""

job_abandoned = Signal()
"""Sent with `job`, in the transaction that fails or cancels it."""


def start_job(project: Project, kind: Job.Kind, leader: Job | None = None, /, **arguments: Any) -> Job:
    """Call it in the transaction that saves the job's subject: the id goes out when that commits."""
    job = Job.objects.create(project=project, kind=kind, leader=leader, arguments=arguments)
    _send(job)
    return job


def finished_job(project: Project, kind: Job.Kind) -> Job:
    """For a subject that must have a job, but whose work was done as part of another."""
    return Job.objects.create(project=project, kind=kind, state=Job.State.DONE, stage="Done", progress=1)


def change(jobs: QuerySet[Job], **fields: Any) -> bool:
    """One conditional update. False if no job matched."""
    return jobs.update(updated_at=Now(), heartbeat_at=Now(), **fields) > 0


@transaction.atomic
def abandon(jobs: QuerySet[Job], state: Job.State, error: str = "") -> None:
    """Ends those of `jobs` that are unfinished. Their workers notice at their next report."""
    for job in jobs.filter(state__in=Job.UNFINISHED):
        change(Job.objects.filter(pk=job.pk), state=state, stage=state.label, error=error, seconds_left=None)
        job.helpers.all().delete()
        job.refresh_from_db()
        job_abandoned.send(Job, job=job)


def cancel(job_id: int) -> None:
    abandon(Job.objects.filter(pk=job_id), Job.State.CANCELLED)


@transaction.atomic
def requeue(jobs: QuerySet[Job], *, lost: bool = False) -> None:
    """Sends jobs again. `lost` counts the attempt against them."""
    for job in jobs.order_by("pk"):
        row = Job.objects.filter(pk=job.pk)
        lost_attempts = job.lost_attempts + lost
        if lost and lost_attempts >= MAX_ATTEMPTS:
            abandon(row, Job.State.FAILED, GAVE_UP)
            continue
        fresh = {"stage": Job.WAITING, "progress": 0, "seconds_left": None, "error": "", "claims": []}
        change(row, state=Job.State.QUEUED, lost_attempts=lost_attempts, **fresh)
        _send(job)


@transaction.atomic
def restart(job_id: int) -> None:
    """Gives a job that failed or was cancelled all its attempts again."""
    stopped = Job.objects.filter(pk=job_id, state__in=Job.STOPPED)
    stopped.update(lost_attempts=0)
    requeue(stopped)


@transaction.atomic
def retry(job_id: int) -> None:
    if obstacle := obstacle_to_retry(Job.objects.get(pk=job_id)):
        raise UserError(obstacle)
    restart(job_id)


def release(worker: str, *, lost: bool) -> None:
    """Takes its job from a worker that is known to be dead, without waiting for its silence."""
    requeue(Job.objects.filter(state=Job.State.RUNNING, worker=worker), lost=lost)
    Worker.objects.filter(name=worker).delete()


def sweep() -> None:
    """Rescues jobs whose worker has gone silent or whose message was lost, and clears what they left."""
    silent = Job.objects.exclude(heard_within())
    if (cut_off := silent.filter(state=Job.State.RUNNING)).exists():
        requeue(cut_off, lost=True)
    # Behind busy workers a long wait is no sign of loss, and copies would pile up in the broker.
    idle = set(idle_workers().values_list("queue", flat=True))
    kinds = [kind for queue in idle for kind in Job.kinds_in(queue)]
    if (passed_over := silent.filter(state=Job.State.QUEUED, kind__in=kinds)).exists():
        requeue(passed_over)

    # Listed before the jobs are read, so that a folder made in between is not taken for a leftover.
    folders = set(_scratch_root().glob("*"))
    running = Job.objects.filter(state=Job.State.RUNNING)
    for leftover in folders - {scratch_folder(job) for job in running}:
        shutil.rmtree(leftover, ignore_errors=True)


def scratch_folder(job: Job) -> Path:
    return _scratch_root() / f"{job.pk}-{job.attempt}"


def _scratch_root() -> Path:
    return Path(settings.MEDIA_ROOT) / "scratch"


def _send(job: Job) -> None:
    def send() -> None:
        queue = job.arguments["queue"] if job.leader_id else job.queue
        try:
            current_app.send_task(job.kind, [job.pk], queue=queue, ignore_result=True)
        except Exception as error:
            # The row is saved, so the sweep will send it.
            logger.warning("Job %s will be sent later: %s", job, error)

    transaction.on_commit(send)
