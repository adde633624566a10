"""Transactions take turns. On PostgreSQL, those that keep to one video wait only for that video's."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

only_video: ContextVar[int | None] = ContextVar("only_video", default=None)


@contextmanager
def keeping_to(video: int | None) -> Iterator[None]:
    """For transactions that begin inside it, and write nothing but this video's rows."""
    token = only_video.set(video)
    try:
        yield
    finally:
        only_video.reset(token)
