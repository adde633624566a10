"""The one mapping between frames and seconds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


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

    def frame_at(self, seconds: float) -> int:
        """The frame on screen at that time; the first or last frame for a time outside the video."""
        frame = int(np.searchsorted(self.edges, seconds, side="right")) - 1
        return min(max(frame, 0), self.frames - 1)

    def nearest_edge(self, seconds: float) -> int:
        """The edge, from 0 to `frames`, to which a time snaps."""
        frame = self.frame_at(seconds)
        past_the_middle = seconds - self.time_of(frame) > self.time_of(frame + 1) - seconds
        return frame + 1 if past_the_middle else frame
