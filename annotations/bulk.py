"""Work that makes millions of small objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def in_bulk() -> Iterator[None]:
    """Pauses the garbage collector, which would spend half the time searching them for cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
