"""How a stream's stored pixels are meant to be shown."""

import struct
from dataclasses import dataclass

from av.video.frame import VideoFrame
from av.video.reformatter import Colorspace, ColorTrc
from av.video.stream import VideoStream
from PIL.Image import Transpose

# By the codes of ITU-T H.273, which frames are tagged with.
_MATRICES = {
    1: Colorspace.ITU709,
    5: Colorspace.ITU601,
    6: Colorspace.ITU601,
    9: Colorspace.BT2020,
    10: Colorspace.BT2020,
}
# By whether to swap the axes, then mirror left to right, then mirror top to bottom.
_TURNS = {
    (False, True, False): Transpose.FLIP_LEFT_RIGHT,
    (False, False, True): Transpose.FLIP_TOP_BOTTOM,
    (False, True, True): Transpose.ROTATE_180,
    (True, False, False): Transpose.TRANSPOSE,
    (True, True, False): Transpose.ROTATE_270,
    (True, False, True): Transpose.ROTATE_90,
    (True, True, True): Transpose.TRANSVERSE,
}


@dataclass(frozen=True)
class Look:
    width: int
    height: int
    """Both as displayed: upright, in square pixels."""
    swap_axes: bool
    turn: Transpose | None
    """What makes the picture upright."""
    matrix: Colorspace
    hdr: ColorTrc | None

    def size(self, longest_side: int | None) -> tuple[int, int]:
        """The displayed width and height, shrunk to fit `longest_side`."""
        scale = min(1.0, longest_side / max(self.width, self.height)) if longest_side else 1.0
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))


def look_of(stream: VideoStream, frame: VideoFrame) -> Look:
    width, height = max(1, round(frame.width * (stream.sample_aspect_ratio or 1))), frame.height
    display = frame.side_data.get("DISPLAYMATRIX")
    # A stored pixel (x, y) shows at (a·x + c·y, b·x + d·y).
    a, b, _, c, d = struct.unpack_from("=5i", bytes(display)) if display else (1, 0, 0, 0, 1)
    swap_axes = abs(b) > abs(a)
    # As players do, take an untagged picture to be BT.709 if it is high definition.
    high_definition = frame.width >= 1280 or frame.height > 576
    is_hdr = frame.color_trc in (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
    return Look(
        width=height if swap_axes else width,
        height=width if swap_axes else height,
        swap_axes=swap_axes,
        turn=_TURNS.get((True, c < 0, b < 0) if swap_axes else (False, a < 0, d < 0)),
        matrix=_MATRICES.get(frame.colorspace, Colorspace.ITU709 if high_definition else Colorspace.ITU601),
        hdr=ColorTrc(frame.color_trc) if is_hdr else None,
    )
