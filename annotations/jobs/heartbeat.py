"""Signs of life. They are timed by the database's clock, since machines' clocks differ."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.db.models import Q
from django.db.models.functions import Now

from annotations.outages import skipped_in_outage

HEARTBEAT_SECONDS = 5
SILENCE = timedelta(seconds=30)


def heard_within(time: timedelta = SILENCE) -> Q:
    return Q(heartbeat_at__gte=Now() - time)


@contextmanager
def beating(beat: Callable[[], object]) -> Iterator[None]:
    """Calls `beat` every few seconds, in a thread of its own."""
    stopped = threading.Event()

    def keep_beating() -> None:
        while not stopped.wait(HEARTBEAT_SECONDS):
            with skipped_in_outage("A heartbeat"):
                beat()
            connection.close()

    threading.Thread(target=keep_beating, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
