"""Converting a video without holding anything up.

A film takes many minutes, and a machine has one worker for uploads, exports and imports. So between two
frames, a conversion does any of those that waits, and then goes on where it was.
"""

import socket
from pathlib import Path
from time import monotonic, sleep

from django.db.models import Exists, Q, QuerySet

from annotations.jobs.lease import WORK, Lease
from annotations.jobs.workers import idle_workers
from annotations.media.probe import VideoFile
from annotations.media.proxy import make_proxy
from annotations.models import Job, Worker
from annotations.outages import skipped_in_outage

LOOK_SECONDS = 0.25
_PAUSED = "Paused for a more urgent job"
_NOT_A_PROXY = ~Q(kind=Job.Kind.MAKE_PROXY)


def pixels_in(file: VideoFile) -> int:
    """How much work its conversion is. Jobs that know it have it as their argument `pixels`."""
    return file.clock.frames * file.width * file.height


def convert(lease: Lease, file: VideoFile, target: Path) -> None:
    job, looked_at = lease.job, 0.0
    if "pixels" not in job.arguments:
        lease.remember(pixels=pixels_in(file))
        # Let in by another conversion as a quick job, this one must now take its turn by its size.
        if Job.objects.filter(state=Job.State.RUNNING, worker=job.worker).count() > 1:
            lease.step_back()

    def progress(share: float) -> None:
        nonlocal looked_at
        if monotonic() - looked_at > LOOK_SECONDS:
            with skipped_in_outage("A look at the queue"):
                _stand_aside(lease, share)
            looked_at = monotonic()
        lease.progress("Converting", share)

    progress(0)
    make_proxy(file, target, progress)


def _stand_aside(lease: Lease, share: float) -> None:
    while True:
        standing_still = lease.job.kind == Job.Kind.MAKE_PROXY and _cores_are_taken()
        # One plain query, since the others would take a twentieth of a core from the analysis.
        queued = Job.objects.filter(state=Job.State.QUEUED).exists()
        risky = queued and standing_still and _waiting(lease.job).filter(_NOT_A_PROXY, lost_attempts__gt=0)
        if risky:
            lease.step_back()
        elif queued and (urgent := _more_urgent(lease.job, share)):
            lease.progress(_PAUSED, share)
            if guest := Lease.claim(urgent.pk, lease.job.worker):
                guest.run(WORK[urgent.kind])
        elif standing_still:
            lease.progress(_PAUSED, share)
            sleep(LOOK_SECONDS)
        else:
            return


def _more_urgent(job: Job, share: float) -> Job | None:
    """What someone waits for comes before the proxy of a video that plays, and then the much shorter."""
    shorter = Q(kind=job.kind, arguments__pixels__lt=int(job.arguments["pixels"] * (1 - share) / 2))
    awaited = _NOT_A_PROXY
    if job.kind != Job.Kind.MAKE_PROXY:
        awaited &= ~Q(arguments__has_key="pixels")
    # One that has brought a worker down could take this conversion with it, so it waits for a free one.
    waiting = _waiting(job).filter(lost_attempts=0).order_by("pk")
    return waiting.filter(awaited).first() or waiting.filter(shorter).first()


def _waiting(job: Job) -> QuerySet[Job]:
    """The jobs of its queue for which there is no other worker."""
    idle = Exists(idle_workers().filter(queue=job.queue))
    return Job.objects.filter(~idle, kind__in=Job.kinds_in(job.queue), state=Job.State.QUEUED)


def _cores_are_taken() -> bool:
    """By an analysis, or by a short job such as an answer, for which someone is waiting."""
    on_the_cores = Q(queue="long", device="cpu") | Q(queue="short")
    neighbours = Worker.objects.filter(on_the_cores, machine=socket.gethostname())
    return Job.objects.filter(state=Job.State.RUNNING, worker__in=neighbours.values("name")).exists()
