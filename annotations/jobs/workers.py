"""The list of workers, which each keeps itself on."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from annotations.jobs.heartbeat import beating, heard_within
from annotations.models import Job, Worker
from annotations.outages import skipped_in_outage

FORGOTTEN_AFTER = timedelta(minutes=15)


@contextmanager
def on_duty(worker: Worker) -> Iterator[None]:
    def report() -> None:
        if not Worker.objects.filter(pk=worker.pk).update(heartbeat_at=Now()):
            Worker.objects.bulk_create([worker], ignore_conflicts=True)

    with skipped_in_outage("A heartbeat"):
        report()
    with beating(report):
        yield


def idle_workers() -> QuerySet[Worker]:
    busy = Job.objects.filter(state=Job.State.RUNNING).values("worker")
    return Worker.objects.filter(heard_within()).exclude(name__in=busy)


def forget_silent_workers() -> None:
    if (gone := Worker.objects.exclude(heard_within(FORGOTTEN_AFTER))).exists():
        gone.delete()
