"""A decoded frame, converted only when and as far as it is asked for."""

import threading

import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from annotations.media.hdr import tone_map
from annotations.media.look import Look


class _Scalers(threading.local):
    """Setting a scaler up costs more than running it, so each thread keeps one for each output."""

    LIMIT = 16

    def __init__(self) -> None:
        self._kept: dict[tuple[int, int, str], VideoReformatter] = {}

    def to(self, width: int, height: int, pixels: str) -> VideoReformatter:
        key = (width, height, pixels)
        if key not in self._kept:
            if len(self._kept) == self.LIMIT:
                self._kept.clear()
            self._kept[key] = VideoReformatter()
        return self._kept[key]


_scalers = _Scalers()


class Picture:
    """Stored pixels. Scaling changes their tags for a moment, so only one thread may at a time."""

    def __init__(self, pixels: VideoFrame) -> None:
        self._pixels = pixels
        self._lock = threading.Lock()

    def scaled(self, width: int, height: int, pixels: str, matrix: Colorspace) -> NDArray[np.uint8]:
        with self._lock:
            scaled = _scalers.to(width, height, pixels).reformat(
                self._pixels,
                width,
                height,
                pixels,
                src_colorspace=matrix,
                dst_colorspace=matrix,
                dst_color_range=ColorRange.JPEG if pixels == "rgb24" else ColorRange.MPEG,
                threads=1,
            )
        return np.ascontiguousarray(scaled.to_ndarray(), np.uint8)


class Frame:
    """Safe to keep, and to convert from any thread."""

    def __init__(self, index: int, picture: Picture, look: Look) -> None:
        self.index = index
        self._picture = picture
        self._look = look

    def rgb(self, longest_side: int | None = None) -> NDArray[np.uint8]:
        """Height x width x RGB, upright and in square pixels. Shrunk to fit, but never enlarged."""
        return self._rgb(*self._look.size(longest_side))

    def yuv420(self, width: int, height: int) -> NDArray[np.uint8]:
        """The same picture for an encoder: three planes in limited range, in the look's matrix."""
        look = self._look
        picture = self._picture
        if look.hdr or look.turn is not None:
            picture = Picture(VideoFrame.from_ndarray(self._rgb(width, height), "rgb24"))
        return picture.scaled(width, height, "yuv420p", look.matrix)

    def _rgb(self, width: int, height: int) -> NDArray[np.uint8]:
        look = self._look
        if look.swap_axes:
            width, height = height, width
        pixels = self._picture.scaled(width, height, "rgb24", look.matrix)
        if look.turn is None and not look.hdr:
            return pixels
        image = Image.fromarray(pixels)
        if look.hdr:
            image = image.filter(tone_map(look.hdr))
        if look.turn is not None:
            image = image.transpose(look.turn)
        return np.array(image)
