"""Keeps one worker alive for each queue, and sweeps up after those that die."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import click
from django.db import connection

from annotations.errors import UserError
from annotations.jobs.control import release, requeue, sweep
from annotations.jobs.heartbeat import heard_within
from annotations.jobs.models import Job, Worker
from annotations.jobs.workers import forget_silent_workers
from annotations.outages import skipped_in_outage
from annotations.uploads import sweep_uploads

logger = logging.getLogger(__name__)

WATCH_SECONDS = 1
SWEEP_SECONDS = 8


class Child:
    """Leads a process group of its own, so that it can be stopped together with any ffmpeg it started."""

    def __init__(self, *arguments: str) -> None:
        # -P keeps the current folder, which may be anyone's, off the import path.
        command = [sys.executable, "-P", "-m", "victer_web.server.child", *arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)

    def kill(self) -> None:
        """No need to ask nicely: a job may be cut off at any point, and its row says what to do again."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


class Supervisor:
    """A context manager. No two that run at the same time may have the same `name`."""

    def __init__(self, name: str, queues: Sequence[str], sample: bool = False) -> None:
        self._names = [f"{queue}@{name}" for queue in queues]
        self._wants_sample = sample
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch)
        self._swept_at, self._reached_database = 0.0, True

    def __enter__(self) -> None:
        for name in self._names:
            # A job still held under one of our names was cut off by a crash of the last server.
            release(name, lost=True)
        requeue(Job.objects.filter(state=Job.State.QUEUED))
        self._workers = {name: Child("worker", name) for name in self._names}
        self._sample = Child("sample") if self._wants_sample else None
        self._watcher.start()

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._watcher.join()
        for child in filter(None, [self._sample, *self._workers.values()]):
            child.kill()
        with skipped_in_outage("Handing back the workers' jobs"):
            for name in self._names:
                release(name, lost=False)

    def _watch(self) -> None:
        while not self._stopping.wait(WATCH_SECONDS):
            try:
                with skipped_in_outage("A sweep"):
                    self._look_after_children()
                    self._sweep_if_due()
            except Exception:
                logger.exception("Looking after the workers failed; trying again")
            connection.close()

    def _sweep_if_due(self) -> None:
        if time.monotonic() - self._swept_at < SWEEP_SECONDS:
            return
        self._swept_at = time.monotonic()
        reached, self._reached_database = self._reached_database, False
        connection.ensure_connection()
        self._reached_database = True
        # While the database was away, no worker could be heard. They get until the next sweep.
        if reached:
            sweep()
            sweep_uploads()
            forget_silent_workers()

    def _look_after_children(self) -> None:
        if self._sample and self._sample.process.poll() is not None:
            self._sample.kill()
            self._sample = None
        for name, worker in self._workers.items():
            if (status := worker.process.poll()) is not None:
                logger.warning("Worker %s ended with status %s; starting another", name, status)
                worker.kill()
                release(name, lost=True)
                self._workers[name] = Child("worker", name)


def on_stop_signals(stop: Callable[[], None]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, the terminal may close.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: stop())


def check_workers() -> None:
    if not Worker.objects.filter(heard_within(), machine=socket.gethostname()).exists():
        raise UserError(f"No worker on {socket.gethostname()} has been heard lately.")


def work_until_stopped(queues: Sequence[str]) -> None:
    stopping = threading.Event()
    on_stop_signals(stopping.set)
    with Supervisor(f"{socket.gethostname()}-{os.getpid()}", queues):
        click.echo(f"Workers are waiting for jobs in: {', '.join(queues)} (Ctrl-C stops them)")
        stopping.wait()
