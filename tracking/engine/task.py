"""What a method is given: its inputs, and the means to report progress and time."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from annotations.media.probe import VideoFile
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.recognition.report import Epoch
from tracking.engine.references import References
from tracking.engine.settings import RunSettings
from tracking.engine.types import Answer, Cast, CutCorrection, Floats, Progress


class StageProgress(Protocol):
    def __call__(self, done: float, label: str = "", /) -> None:
        """`done` goes from 0 to 1 within the stage. `label` replaces the stage's own."""


@dataclass
class Task:
    video: VideoFile
    cast: Cast
    settings: RunSettings
    toolkit: Toolkit
    progress: Progress = lambda stage, done: None
    use_cache: bool = True
    answers: Sequence[Answer] = ()
    cuts: CutCorrection | None = None
    on_epoch: Callable[[Epoch], None] = lambda epoch: None
    cache_training: bool = True
    asks: bool = False
    """Whether to choose questions, which takes several times as long as naming."""
    timings: dict[str, float] = field(default_factory=dict, init=False)
    total: float = field(default=1, init=False)
    """The sum of the stages' shares."""
    _done: float = field(default=0, init=False)

    @cached_property
    def references(self) -> References:
        return References.of(self.toolkit, self.cast)

    @property
    def size(self) -> Floats:
        """Divides a box as displayed into shares of the picture."""
        return np.array([self.video.width, self.video.height] * 2, np.float32)

    @property
    def finetune(self) -> str:
        """What the setting comes to. One character leaves a classifier and a triplet nothing to learn."""
        if len(self.cast) < 2:
            return "off"
        automatic = "top" if self.toolkit.device == "cpu" else "full"
        return automatic if self.settings.finetune == "auto" else self.settings.finetune

    @contextmanager
    def stage(self, name: str, share: float) -> Iterator[StageProgress]:
        """Times a stage that takes `share` of the run, and gives it a way to report."""
        before, started = self._done, time.perf_counter()

        def report(done: float, label: str = "", /) -> None:
            self.progress(label or name, (before + share * done) / self.total)

        report(0)
        yield report
        self._done += share
        self.timings[name] = round(time.perf_counter() - started, 3)
