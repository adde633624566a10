"""Single frames of a proxy or a preview, quickly. Both are H.264, and their timestamps are the clock's."""

import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream
from numpy.typing import NDArray

from annotations.errors import UserError
from annotations.media.container import open_container
from annotations.media.frame import Frame, Picture
from annotations.media.look import look_of
from annotations.media.packets import demux
from annotations.timeline.clock import FrameClock

TINY_SIDE = 24
# Reading a film's index takes longer than decoding a frame, but a deleted file takes up space while open.
OPEN_SECONDS = 10


class Stills:
    def __init__(self, path: Path, clock: FrameClock) -> None:
        self.clock = clock
        self._path = path
        self._container: InputContainer | None = None
        self._lock = threading.Lock()
        self._tiny: dict[int, NDArray[np.uint8]] = {}

    def tiny(self, frame: int) -> NDArray[np.uint8]:
        """Kept, since each shot is compared with several others."""
        if frame not in self._tiny:
            self._tiny[frame] = self.rgb(frame, TINY_SIDE)
        return self._tiny[frame]

    def rgb(self, frame: int, longest_side: int) -> NDArray[np.uint8]:
        """Height x width x RGB. Shrunk to fit, but never enlarged."""
        if not 0 <= frame < self.clock.frames:
            raise UserError(f"There is no frame {frame}: the frames are 0 to {self.clock.frames - 1}.")
        with self._lock, suppress(av.FFmpegError):
            container = self._open()
            stream = container.streams.video[0]
            middle = (self.clock.time_of(frame) + self.clock.time_of(frame + 1)) / 2
            container.seek(int(middle / stream.time_base), stream=stream)
            if pixels := self._decode(stream, frame):
                return Frame(frame, Picture(pixels), look_of(stream, pixels)).rgb(longest_side)
        raise UserError(f"Frame {frame} is damaged.")

    def _decode(self, stream: VideoStream, frame: int) -> VideoFrame | None:
        for packet in demux(stream):
            seconds = float((packet.pts or 0) * stream.time_base)
            found = seconds >= 0 and self.clock.nearest_edge(seconds) == frame
            stream.cctx.skip_frame = "DEFAULT" if found else "NONREF"
            pictures = stream.decode(packet)
            if found:
                return next((each for each in pictures + stream.decode() if each.pts == packet.pts), None)
        return None

    def _open(self) -> InputContainer:
        if self._container is None:
            self._container = open_container(self._path, "The video")
            closer = threading.Timer(OPEN_SECONDS, self.close)
            closer.daemon = True
            closer.start()
        return self._container

    def close(self) -> None:
        """The next frame opens the file again."""
        with self._lock:
            if self._container:
                self._container.close()
            self._container = None


@lru_cache(maxsize=8)
def stills_of(path: Path, timestamps: Path) -> Stills:
    return Stills(path, FrameClock(np.fromfile(timestamps, "<f8")))
