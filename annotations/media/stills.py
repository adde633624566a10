"""Single frames of a proxy, quickly. Its keyframes are close together, and its timestamps are the clock's."""

import threading
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotations.errors import UserError
from annotations.media.container import open_container
from annotations.timeline.clock import FrameClock

TINY_SIDE = 24


class Stills:
    """Keeps the file open: reading a film's index takes far longer than decoding one frame."""

    def __init__(self, proxy: Path, clock: FrameClock) -> None:
        self.clock = clock
        self._container = open_container(proxy, "The video")
        self._lock = threading.Lock()
        self._tiny: dict[int, NDArray[np.uint8]] = {}

    def tiny(self, frame: int) -> NDArray[np.uint8]:
        """Kept, since each shot is compared with several others."""
        if frame not in self._tiny:
            self._tiny[frame] = self.rgb(frame, TINY_SIDE)
        return self._tiny[frame]

    def rgb(self, frame: int, longest_side: int) -> NDArray[np.uint8]:
        """Height x width x RGB. Shrunk to fit, but never enlarged."""
        clock = self.clock
        if not 0 <= frame < clock.frames:
            raise UserError(f"There is no frame {frame}: the frames are 0 to {clock.frames - 1}.")
        with self._lock:
            stream = self._container.streams.video[0]
            assert stream.time_base
            middle = (clock.time_of(frame) + clock.time_of(frame + 1)) / 2
            self._container.seek(int(middle / stream.time_base), stream=stream)
            decoded = self._container.decode(stream)
            picture = next(each for each in decoded if clock.nearest_edge(each.time or 0) >= frame)
            scale = min(1, longest_side / max(picture.width, picture.height))
            width, height = (max(1, round(side * scale)) for side in (picture.width, picture.height))
            scaled = picture.reformat(width, height, "rgb24", interpolation="AREA")
            return np.asarray(scaled.to_ndarray(), np.uint8)


@lru_cache(maxsize=8)
def stills_of(proxy: Path, timestamps: Path) -> Stills:
    return Stills(proxy, FrameClock(np.fromfile(timestamps, "<f8")))
