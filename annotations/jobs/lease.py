"""A worker's hold on a job, and the wrapper that every task runs in."""

import logging
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from celery import shared_task
from django.db import connection, transaction
from django.db.models import F
from django.db.models.functions import Now

from annotations.errors import UserError
from annotations.jobs.control import abandon, change, requeue, scratch_folder
from annotations.jobs.heartbeat import beating
from annotations.jobs.time_left import TimeLeft
from annotations.jobs.workers import idle_workers
from annotations.models import Job
from annotations.outages import database_is_away, disk_is_full, skipped_in_outage
from annotations.refusals import DISK_FULL, UNEXPECTED

logger = logging.getLogger(__name__)

REPORT_SECONDS = 0.4

WORK: "dict[str, Callable[[Lease], None]]" = {}
"""By the kind of job."""


class LeaseLost(BaseException):
    """The job was cancelled, deleted or given to another worker. No `except Exception` may swallow that."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._row = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)
        self._time_left = TimeLeft()
        self._stage = ""
        self._reported_at = 0.0

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: int, worker: str) -> "Lease | None":
        """None if the job is not waiting: an id may be delivered any number of times."""
        waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        if change(
            waiting, state=Job.State.RUNNING, stage="Starting", worker=worker, attempt=F("attempt") + 1
        ):
            return cls(Job.objects.get(pk=job_id))
        return None

    def progress(self, stage: str, share: float) -> None:
        """Cheap enough to call for every frame. Raises LeaseLost when the work should stop."""
        now = time.monotonic()
        if stage == self._stage and now - self._reported_at < REPORT_SECONDS:
            return
        self._stage, self._reported_at = stage, now
        with skipped_in_outage("A report of progress"):
            self.write(stage=stage, progress=share, seconds_left=self._time_left.estimate(now, share))

    def give_way_to(self, kind: Job.Kind) -> None:
        """Goes to the back of the queue if a job of `kind` lacks a worker. For work that can resume."""
        with skipped_in_outage("A look at the queue"):
            waiting = Job.objects.filter(kind=kind, state=Job.State.QUEUED)
            if waiting.exists() and not idle_workers().filter(queue=self.job.queue).exists():
                self.step_back()

    def step_back(self) -> None:
        """Ends this attempt, and goes to the back of the queue."""
        requeue(self._row)
        raise LeaseLost

    def remember(self, **arguments: Any) -> None:
        """Adds to the job's arguments, for later attempts."""
        self.job.arguments |= arguments
        self.write(arguments=self.job.arguments)

    def scratch(self) -> Path:
        """This attempt's own folder for unfinished files, removed however the attempt ends."""
        folder = scratch_folder(self.job)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The transaction to save results in. It is entered only by the current attempt, and ends the job."""
        with transaction.atomic():
            self.write()
            yield
            change(self._row, state=Job.State.DONE, stage="Done", progress=1, seconds_left=None)

    def fail(self, message: str) -> None:
        abandon(self._row, Job.State.FAILED, message)

    def run(self, work: "Callable[[Lease], None]") -> None:
        job, started = self.job, time.monotonic()
        facts = {"job": job.pk, "kind": job.kind, "attempt": job.attempt, "worker": job.worker}
        logger.info("Job %s began", job, extra=facts)
        try:
            with beating(lambda: self._row.update(heartbeat_at=Now())):
                try:
                    work(self)
                finally:
                    # First, because recording a full disk takes some space too.
                    shutil.rmtree(scratch_folder(job), ignore_errors=True)
        except LeaseLost:
            pass
        except Exception as error:
            with skipped_in_outage(f"Ending job {job}"):
                self._stop_for(error, facts)
        logger.info("Job %s ended", job, extra=facts | {"seconds": round(time.monotonic() - started, 3)})

    def write(self, **fields: Any) -> None:
        if not change(self._row, **fields):
            raise LeaseLost

    def _stop_for(self, error: Exception, facts: dict[str, Any]) -> None:
        if disk_is_full(error):
            logger.error("Job %s failed: %s", self.job, error, extra=facts)
            self.fail(DISK_FULL)
        elif isinstance(error, UserError):
            self.fail(str(error))
        elif database_is_away(error):
            logger.warning("Job %s lost the database, and will start again: %s", self.job, error, extra=facts)
            connection.close()
            requeue(self._row, lost=True)
        # Deleting a job's subject takes its files away, and that is nobody's fault.
        elif self._row.exists():
            logger.error("Job %s failed", self.job, exc_info=error, extra=facts)
            self.fail(UNEXPECTED)


def job_task(kind: Job.Kind) -> Callable[[Callable[[Lease], None]], Callable[[Lease], None]]:
    """Registers a function as the Celery task for jobs of `kind`. It must end in `lease.finishing()`."""

    def register(work: Callable[[Lease], None]) -> Callable[[Lease], None]:
        def deliver(task: Any, job_id: int) -> None:
            if lease := Lease.claim(job_id, task.request.hostname):
                lease.run(work)

        WORK[kind] = work
        shared_task(name=kind.value, bind=True)(deliver)
        return work

    return register
