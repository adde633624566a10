"""Looking inside H.264 packets without decoding them (ITU-T H.264, section 7.3 and annex B)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_SLICE, _IDR_SLICE, _PARAMETERS, _PICTURE_PARAMETERS = 1, 5, 7, 8
_START_CODE = re.compile(rb"\0\0\x01")


class Contents(NamedTuple):
    pictures: int
    """Two where a frame is stored as its fields, and none where the packet is damaged."""
    starts_afresh: bool
    """An IDR picture: nothing after it needs anything before it. Other keyframes don't promise that."""
    parameters: bytes | None
    """A sequence parameter set, with which the size and format may change."""


def length_bytes(extradata: bytes) -> int:
    """How many bytes give each unit's length. 0 where start codes part the units, as in broadcasts."""
    return (extradata[4] & 3) + 1 if len(extradata) > 4 and extradata[0] == 1 else 0


def contents_of(units: Sequence[memoryview]) -> Contents:
    pictures, starts_afresh, parameters = 0, False, None
    for unit in units:
        if not unit or unit[0] & 0x80:
            return Contents(0, False, None)
        kind = unit[0] & 0x1F
        if kind == _PARAMETERS:
            parameters = bytes(unit)
        # A picture's first slice starts at macroblock 0, which is written as a single set bit.
        elif kind in (_SLICE, _IDR_SLICE) and len(unit) > 1 and unit[1] & 0x80:
            pictures, starts_afresh = pictures + 1, kind == _IDR_SLICE
    return Contents(pictures, starts_afresh, parameters)


def picture_alone(units: Sequence[memoryview], length_bytes: int) -> bytes:
    """A packet without the units in which cameras keep notes, such as where they were."""
    parts: list[bytes | memoryview] = []
    for unit in units:
        if unit[0] & 0x1F in (_SLICE, _IDR_SLICE, _PARAMETERS, _PICTURE_PARAMETERS):
            parts += len(unit).to_bytes(length_bytes) if length_bytes else b"\0\0\0\x01", unit
    return b"".join(parts)


def units_of(packet: memoryview, length_bytes: int) -> Iterator[memoryview]:
    """One that runs past the end of the packet comes out empty."""
    if not length_bytes:
        codes = [found.span() for found in _START_CODE.finditer(packet)]
        ends = [*(start for start, _ in codes[1:]), len(packet)]
        yield from (packet[start:end] for (_, start), end in zip(codes, ends, strict=False))
        return
    end = 0
    while end < len(packet):
        start = end + length_bytes
        end = start + int.from_bytes(packet[end:start])
        yield packet[start:end] if end <= len(packet) else packet[:0]
