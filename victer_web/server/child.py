"""The processes that the supervisor starts: `worker QUEUE@NAME`, or `sample`."""

import logging
import os
import signal
import socket
import sys
import threading
import warnings

import django

logger = logging.getLogger(__name__)

BACKGROUND_NICENESS = 10


def die_with_parent() -> None:
    """The parent holds the other end of our standard input, which closes however it ends."""
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGKILL)


def work(name: str) -> None:
    from django.conf import settings

    from annotations.jobs.workers import on_duty
    from annotations.models import Worker
    from tracking.engine.models.runtime import processor_of, resolve_device
    from victer_web.celery import app

    queue = name.partition("@")[0]
    if queue == "long":
        # A run takes every core, and saves must not wait for it.
        os.nice(max(BACKGROUND_NICENESS - os.nice(0), 0))
    device = "cpu" if queue == "media" else resolve_device(settings.DEVICE)
    worker = Worker(name, socket.gethostname(), queue, device, processor_of(device))
    if queue == "short":
        try:
            from tracking.toolkits import warm_up

            warm_up()
        except Exception as error:
            # The first job will meet the same fault, and tell the user.
            logger.warning("The face detector could not be loaded: %s", error)

    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    queues = [queue, worker.help_queue] if worker.help_queue else [queue]
    # Solo, because CUDA can't be used in a forked process.
    solo = {"pool_cls": "solo", "concurrency": 1}
    # Celery's event loop never asks Redis for jobs again if that restarted while a job blocked the loop.
    consumer = app.Worker(hostname=name, queues=queues, use_eventloop=False, quiet=True, **solo, **alone)
    with on_duty(worker):
        consumer.start()


def main(role: str, *arguments: str) -> None:
    threading.Thread(target=die_with_parent, daemon=True).start()
    # The checks import every view, and the parent has run them.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    django.setup()
    if role == "worker":
        work(*arguments)
    else:
        from tracking.sample.project import complete_sample

        complete_sample(lambda line: print(line, flush=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
