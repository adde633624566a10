"""What a method is given: its inputs, and the means to report progress and time."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from annotations.media.probe import VideoFile
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.references import References
from tracking.engine.settings import RunSettings
from tracking.engine.types import Answer, Cast, Progress


@dataclass
class Task:
    video: VideoFile
    cast: Cast
    settings: RunSettings
    toolkit: Toolkit
    progress: Progress
    use_cache: bool
    answers: Sequence[Answer] = ()
    timings: dict[str, float] = field(default_factory=dict)
    _done: float = 0

    @cached_property
    def references(self) -> References:
        return References.of(self.toolkit, self.cast)

    @contextmanager
    def stage(self, label: str, share: float) -> Iterator[Callable[[float], None]]:
        """Times a stage that takes `share` of the run, and gives it a way to report its own 0 to 1."""
        before, started = self._done, time.perf_counter()
        self.progress(label, before)
        yield lambda fraction: self.progress(label, before + share * fraction)
        self._done += share
        self.timings[label] = round(time.perf_counter() - started, 3)
