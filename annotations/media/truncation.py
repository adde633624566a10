"""Telling that a file was cut short. FFmpeg plays what is there and says nothing."""

import struct
from pathlib import Path
from typing import BinaryIO

_MP4_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MP4_NEEDED_BOXES = (b"moov", b"moof", b"mdat")
_MATROSKA_HEADER = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_RIFF_UNKNOWN_SIZE = 0xFFFFFFFF


def is_truncated(path: Path) -> bool:
    """Whether an MP4, MOV, Matroska, WebM or AVI file is shorter than it says. Others don't say."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(256)
        if head[4:8] in _MP4_FIRST_BOXES:
            return _mp4_is_truncated(file, size)
        if head.startswith(_MATROSKA_HEADER):
            return _matroska_is_truncated(head, size)
        if head[8:12] == b"AVI ":
            return _avi_is_truncated(file, size)
    return False


def _mp4_is_truncated(file: BinaryIO, size: int) -> bool:
    position, has_index = 0, False
    while position + 8 <= size:
        file.seek(position)
        length, kind, long_length = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        length = long_length if length == 1 else length
        # A HEIC picture has `meta` for its index.
        has_index |= kind in (b"moov", b"meta")
        if length < 8:
            break
        position += length
        # Some cameras append bytes that are no box at all.
        if position > size and kind in _MP4_NEEDED_BOXES:
            return True
    return not has_index


def _matroska_is_truncated(head: bytes, size: int) -> bool:
    before, _, rest = head.partition(_MATROSKA_SEGMENT)
    if not rest:
        return size <= len(head)
    width = 9 - rest[0].bit_length()
    # Live recordings, such as a browser's, give this length to mean "unknown".
    all_ones = (1 << 7 * width) - 1
    length = int.from_bytes(rest[:width]) & all_ones
    return length != all_ones and len(before) + len(_MATROSKA_SEGMENT) + width + length > size


def _avi_is_truncated(file: BinaryIO, size: int) -> bool:
    position = 0
    while position + 8 <= size:
        file.seek(position)
        kind, length = struct.unpack("<4sI", file.read(8))
        if kind != b"RIFF" or length == _RIFF_UNKNOWN_SIZE:
            return False
        position += 8 + length
    return position > size
