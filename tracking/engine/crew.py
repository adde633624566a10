"""Those who analyse one video's chunks into one cache."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from annotations.timeline.slots import Slot


class Crew:
    """This one works alone. The server's crews reach its other workers."""

    @contextmanager
    def working_on(self, work: str) -> Iterator[None]:
        """Encloses one pass over the video. `work` is the same wherever the chunks would be."""
        yield

    def claim(self, chunks: Sequence[Slot]) -> Slot | None:
        """One of `chunks` to analyse here, or None if others have them in hand."""
        return chunks[0]

    def still_to_do(self, chunks: Sequence[Slot], busy: bool) -> None:
        """Hears often of the unfinished chunks that weren't begun here, and whether any is under way."""


_crew = ContextVar[Crew]("crew")


def current_crew() -> Crew:
    return _crew.get(Crew())


@contextmanager
def shared_with(crew: Crew) -> Iterator[None]:
    """Every analysis inside is shared, so no method has to know of it."""
    token = _crew.set(crew)
    try:
        yield
    finally:
        _crew.reset(token)
