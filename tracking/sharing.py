"""Spreading the chunks of one video over the workers that have nothing else to do.

The job that analyses the video leads. For each idle worker it starts a helper job, which follows the same
steps through the cache up to the same chunks. Each claims a chunk before it begins one, and the leader
finds the helpers' chunks in the cache. It never depends on them: what no live helper holds, it does itself.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from annotations.errors import UserError
from annotations.jobs.control import start_job
from annotations.jobs.heartbeat import HEARTBEAT_SECONDS, heard_within
from annotations.jobs.lease import Lease
from annotations.jobs.workers import idle_workers
from annotations.models import Job, Worker
from annotations.outages import skipped_in_outage
from annotations.timeline.slots import Slot
from tracking.engine.crew import Crew, shared_with

INVITE_SECONDS = 2
CLAIMS_LAPSE = timedelta(seconds=3 * HEARTBEAT_SECONDS)
OTHER_WORK = "This worker can't help: its model files differ, or the cast has changed."


class HelpEnded(BaseException):
    """No chunk is left for this helper."""


class _Member(Crew):
    def __init__(self, lease: Lease, leader: int) -> None:
        self._lease = lease
        team = Job.objects.filter(Q(pk=leader) | Q(leader=leader), state=Job.State.RUNNING)
        self._others = team.filter(heard_within(CLAIMS_LAPSE)).exclude(pk=lease.job.pk)
        self._claims: list[int] = []

    def _unclaimed(self, chunks: Sequence[Slot]) -> list[Slot]:
        held = {start for claims in self._others.values_list("claims", flat=True) for start in claims}
        return [chunk for chunk in chunks if chunk.start not in held]

    def claim(self, chunks: Sequence[Slot]) -> Slot | None:
        with skipped_in_outage("Claiming a chunk"), transaction.atomic():
            if free := self._unclaimed(chunks):
                self._lease.write(claims=[*self._claims, free[0].start])
                self._claims.append(free[0].start)
                return free[0]
        return None


class Leader(_Member):
    def __init__(self, lease: Lease) -> None:
        super().__init__(lease, lease.job.pk)
        self._helpers = lease.job.helpers.filter(leader__attempt=lease.job.attempt)
        self._invited_at = 0.0

    @contextmanager
    def working_on(self, work: str) -> Iterator[None]:
        self._work, self._claims, self._invited_at = work, [], 0.0
        try:
            yield
        finally:
            with skipped_in_outage("Dismissing helpers"):
                self._helpers.delete()

    def still_to_do(self, chunks: Sequence[Slot], busy: bool) -> None:
        if time.monotonic() - self._invited_at > INVITE_SECONDS:
            self._invited_at = time.monotonic()
            with skipped_in_outage("Inviting helpers"):
                self._invite(chunks)

    def _invite(self, chunks: Sequence[Slot]) -> None:
        job = self._lease.job
        if not (worker := Worker.objects.filter(name=job.worker).first()) or _others_are_waiting():
            return
        # A processor and a GPU round differently, so each helps only its own kind.
        idle = [each for each in idle_workers() if each.help_queue == worker.help_queue]
        asked = self._helpers.exclude(state__in=(Job.State.RUNNING, Job.State.DONE)).count()
        for _ in range(min(len(idle), len(self._unclaimed(chunks))) - asked):
            with transaction.atomic():
                self._lease.write()
                arguments = {
                    "models": job.arguments["models"],
                    "work": self._work,
                    "queue": worker.help_queue,
                }
                start_job(job.project, Job.Kind.HELP, job, **arguments)


class Helper(_Member):
    def __init__(self, lease: Lease) -> None:
        assert lease.job.leader_id
        super().__init__(lease, lease.job.leader_id)

    @contextmanager
    def working_on(self, work: str) -> Iterator[None]:
        if work != self._lease.job.arguments["work"]:
            raise UserError(OTHER_WORK)
        yield
        raise HelpEnded

    def claim(self, chunks: Sequence[Slot]) -> Slot | None:
        with skipped_in_outage("Claiming a chunk"):
            return None if _others_are_waiting() else super().claim(chunks)
        return None

    def still_to_do(self, chunks: Sequence[Slot], busy: bool) -> None:
        if not busy:
            raise HelpEnded


def help_with(lease: Lease, steps: Callable[[], object]) -> None:
    """`steps` are the leader's own, which are left as soon as the shared chunks are."""
    with suppress(HelpEnded), shared_with(Helper(lease)):
        steps()
        raise UserError(OTHER_WORK)
    with lease.finishing():
        pass


def _others_are_waiting() -> bool:
    """A job of its own comes before helping with another."""
    return Job.objects.filter(state=Job.State.QUEUED, kind__in=Job.kinds_in("long"), leader=None).exists()
