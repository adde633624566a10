"""Transactions take turns. On PostgreSQL, those that keep to one video wait only for that video's."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

only_video: ContextVar[int | None] = ContextVar("only_video", default=None)


@contextmanager
def keeping_to(video: int | None) -> Iterator[None]:
    """For transactions that begin inside it, and write nothing but this video's rows."""
    token = only_video.set(video)
    try:
        yield
    finally:
        only_video.reset(token)


def freeze(database: BaseDatabaseWrapper) -> None:
    """Begins a transaction that reads the rows as they are now, and takes no turn, so nobody waits for it."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("BEGIN")
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        # The first read is what fixes the moment.
        cursor.execute("SELECT count(*) FROM django_migrations")


@contextmanager
def at_one_moment() -> Iterator[None]:
    """For long reading that must agree with itself. Nothing inside may write."""
    freeze(connection)
    try:
        yield
    finally:
        connection.rollback()
