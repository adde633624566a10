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
                dst_color_range=ColorRange.JPEG if pixels.startswith("rgb") else ColorRange.MPEG,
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
        width, height = self._stored_size(*self._look.size(longest_side))
        picture = self._tone_mapped(width, height)
        return self._upright(picture.scaled(width, height, "rgb24", self._look.matrix))

    def yuv420(self, width: int, height: int) -> bytes:
        """The same picture at an even size for an encoder: limited range, in the look's matrix."""
        width, height = self._stored_size(width, height)
        planes = self._tone_mapped(width, height).scaled(width, height, "yuv420p", self._look.matrix)
        luma, chroma = planes[:height], planes[height:].reshape(2, height // 2, width // 2)
        return b"".join(self._upright(plane).data for plane in (luma, *chroma))

    def _stored_size(self, width: int, height: int) -> tuple[int, int]:
        return (height, width) if self._look.swap_axes else (width, height)

    def _tone_mapped(self, width: int, height: int) -> Picture:
        """HDR is shrunk first, which leaves fewer pixels to map."""
        if not self._look.hdr:
            return self._picture
        mapped = tone_map(self._picture.scaled(width, height, "rgba", self._look.matrix), self._look.hdr)
        return Picture(VideoFrame.from_numpy_buffer(mapped, "rgba"))

    def _upright(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        turn = self._look.turn
        return pixels if turn is None else np.array(Image.fromarray(pixels).transpose(turn))
