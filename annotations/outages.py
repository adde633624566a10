"""Faults of the machine and not of the work: a full disk, and a database that is away."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, InterfaceError, OperationalError, connection

logger = logging.getLogger(__name__)

POSTGRESQL_DISK_FULL = "53100"


def disk_is_full(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or disk_is_full(error.__cause__)
    )


def database_is_away(error: BaseException) -> bool:
    """Whether the same query may succeed later."""
    if isinstance(cause := error.__cause__, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    return isinstance(error, OperationalError | InterfaceError)


@contextmanager
def skipped_in_outage(what: str) -> Iterator[None]:
    """For queries outside any transaction, that will be made again soon anyway."""
    try:
        yield
    except Error as error:
        if not database_is_away(error) and not disk_is_full(error):
            raise
        logger.warning("%s was skipped: %s", what, error)
        connection.close()
