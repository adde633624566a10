"""Stretches of videos, end to end as one MP4: exactly their frames, each as long as it was, with sound."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import Colorspace
from numpy.typing import NDArray
from PIL import Image, ImageOps

from annotations.media.decode import decode
from annotations.media.encoding import Encoding, Moment, encode
from annotations.media.frame import Frame, Picture
from annotations.media.probe import VideoFile
from annotations.media.sound import RATE, SoundReader

GOOD_TO_KEEP = {"preset": "veryfast", "crf": 18}


class Piece(NamedTuple):
    """Frames `start` up to but not including `end`."""

    video: VideoFile
    start: int
    end: int

    @classmethod
    def whole(cls, video: VideoFile) -> "Piece":
        return cls(video, 0, video.clock.frames)


def even(size: tuple[int, int]) -> tuple[int, int]:
    return size[0] + size[0] % 2, size[1] + size[1] % 2


def rgb_to_yuv420(rgb: NDArray[np.uint8], matrix: Colorspace) -> bytes:
    height, width, _ = rgb.shape
    return Picture(VideoFrame.from_ndarray(rgb, "rgb24")).scaled(width, height, "yuv420p", matrix).tobytes()


@dataclass(frozen=True)
class Reel:
    pieces: Sequence[Piece]
    size: tuple[int, int]
    quality: Mapping[str, object] = field(default_factory=GOOD_TO_KEEP.copy)
    pixels: Callable[[Frame], bytes] | None = None
    """Gives each frame as YUV 4:2:0 of `size`, in `matrix`. By default the picture is fitted in."""

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "Reel":
        """At the size of the largest video. Those of another shape get black bars."""
        largest = max((piece.video for piece in pieces), key=lambda video: video.width * video.height)
        return cls(pieces, even((largest.width, largest.height)))

    @property
    def matrix(self) -> Colorspace:
        return self.pieces[0].video.look.matrix

    def write(
        self, target: Path, progress: Callable[[float], None], sound: SoundReader | None = None
    ) -> None:
        """`progress` gets the share done, and may raise to cancel. Reels in a row can share a `sound`."""
        video, _, end = self.pieces[-1]
        last_frame = video.clock.time_of(end) - video.clock.time_of(end - 1)
        has_sound = any(piece.video.has_audio for piece in self.pieces)
        encoding = Encoding(*self.size, self.matrix, has_sound, last_frame, self.quality)
        with closing(SoundReader()) as own, closing(self._moments(sound or own, progress)) as moments:
            encode(moments, encoding, target, video.name)

    def _moments(
        self, sound: SoundReader, progress: Callable[[float], None]
    ) -> Generator[Moment, None, None]:
        total = sum(end - start for _, start, end in self.pieces)
        done, seconds, samples = 0, 0.0, 0
        for video, start, end in self.pieces:
            time_of = video.clock.time_of
            shift = seconds - time_of(start)
            sound_shift = samples - round(time_of(start) * RATE)
            with closing(decode(video, start, end)) as frames:
                for frame in frames:
                    seconds = time_of(frame.index + 1) + shift
                    heard = sound.read(video, samples - sound_shift, round(seconds * RATE) - samples)
                    pixels = self.pixels(frame) if self.pixels else self._fitted(video, frame)
                    yield Moment(time_of(frame.index) + shift, pixels, heard)
                    done, samples = done + 1, samples + len(heard)
                    progress(done / total)

    def _fitted(self, video: VideoFile, frame: Frame) -> bytes:
        if even((video.width, video.height)) == self.size and video.look.matrix == self.matrix:
            return frame.yuv420(*self.size)
        return rgb_to_yuv420(np.asarray(ImageOps.pad(Image.fromarray(frame.rgb()), self.size)), self.matrix)
