"""The one mapping between frames and seconds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class FrameClock:
    """Frame `n` shows from `edges[n]` up to `edges[n + 1]`, in seconds. `edges[0]` is 0."""

    edges: NDArray[np.float64]

    @property
    def frames(self) -> int:
        return len(self.edges) - 1

    @property
    def duration(self) -> float:
        return float(self.edges[-1])

    def time_of(self, edge: int) -> float:
        """When frame `edge` starts. The edge after the last frame is the end of the video."""
        return float(self.edges[edge])

    def seconds_in(self, slots: Iterable[tuple[int, int]]) -> float:
        return sum((self.time_of(end) - self.time_of(start) for start, end in slots), 0.0)

    def frame_at(self, seconds: float) -> int:
        """The frame on screen at that time; the first or last frame for a time outside the video."""
        frame = int(np.searchsorted(self.edges, seconds, side="right")) - 1
        return min(max(frame, 0), self.frames - 1)

    def nearest_edge(self, seconds: float) -> int:
        """The edge, from 0 to `frames`, to which a time snaps."""
        return int(self.nearest_edges(seconds))

    def nearest_edges(self, seconds: ArrayLike) -> NDArray[np.int64]:
        times = np.asarray(seconds, np.float64)
        frames = np.clip(np.searchsorted(self.edges, times, side="right") - 1, 0, self.frames - 1)
        past_the_middle = times - self.edges[frames] > self.edges[frames + 1] - times
        return np.asarray(frames + past_the_middle, np.int64)
