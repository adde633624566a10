"""Saving more than one transaction should hold: transactions take turns, so everyone's edits wait for it."""

import time
from collections.abc import Callable, Iterator

from django.db import transaction

from annotations.jobs.lease import Lease

TURN_SECONDS = 0.2
# On SQLite, those who wait look again every 0.1 s.
PAUSE_SECONDS = 0.11


def save_in_turns(lease: Lease, steps: Iterator[float], progress: Callable[[float], None]) -> None:
    """`steps` writes, and yields the share done wherever its work so far may be committed."""
    while True:
        with transaction.atomic():
            lease.write()
            end = time.monotonic() + TURN_SECONDS
            done = next((share for share in steps if time.monotonic() > end), None)
        if done is None:
            return
        progress(done)
        time.sleep(PAUSE_SECONDS)
