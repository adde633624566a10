"""What the browser plays until there is a proxy: ordinary H.264, copied as it is onto the frame clock.

The original itself is never served. Browsers differ over its edit lists, first timestamp and sound,
and its tags may say where it was filmed.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import numpy as np
from av.audio.stream import AudioStream
from av.stream import Stream
from av.video.frame import VideoFrame
from av.video.stream import VideoStream
from numpy.typing import NDArray
from PIL.Image import Transpose

from annotations.media import h264
from annotations.media.container import file_url, open_container
from annotations.media.encoding import TICKS
from annotations.media.packets import HIDDEN, demux
from annotations.media.probe import VideoFile, select_stream
from annotations.media.sound import RATE, SoundReader

_PROFILES = ("Constrained Baseline", "Main", "High")
_LONGEST_SIDE = 4096
# A seek decodes everything from the keyframe before: at most 300 frames of 4K, or 1,200 of 1080p.
_MOST_PIXELS_TO_SEEK = 300 * 3840 * 2160
_DEGREES = {None: 0, Transpose.ROTATE_90: 90, Transpose.ROTATE_180: 180, Transpose.ROTATE_270: 270}
# Browsers play FLAC, and it is several times quicker to write than AAC.
_QUICK = {"compression_level": "0", "frame_size": "4608", "ch_mode": "indep", "max_partition_order": "2"}


class InDoubtError(Exception):
    """A browser might not show each frame of this video at its time."""


def make_preview(video: VideoFile, target: Path, progress: Callable[[float], None]) -> list[int] | None:
    """Write an MP4 and return its keyframes. None, and no file, for a video that has to be converted."""
    try:
        with open_container(video.path, video.name) as container:
            return _copy(video, select_stream(container, video.stream_index), target, progress)
    except (InDoubtError, av.FFmpegError):
        target.unlink(missing_ok=True)
        return None


def _require(certain: object) -> None:
    if not certain:
        raise InDoubtError


def _copy(
    video: VideoFile, source: VideoStream, target: Path, progress: Callable[[float], None]
) -> list[int]:
    look, table, keys = video.look, video.packets, [0]
    _require(source.cctx.name == "h264" and source.profile in _PROFILES and table.timed)
    _require(look.turn in _DEGREES and not look.hdr and max(look.width, look.height) <= _LONGEST_SIDE)
    _require("frame_cropping" not in source.cctx.coded_side_data)
    shown_at = _ticks(video)
    # Browsers seek by decoding time. That is exact only if it runs a constant way ahead of the clock.
    in_order = np.sort(shown_at)
    decoded_at = in_order - (in_order - shown_at).max()
    lengths = np.append(np.diff(in_order), round(np.diff(video.clock.edges[-2:])[0] * TICKS))
    _require(lengths.all())

    with av.open(file_url(target), "w", "mp4") as output, closing(SoundReader()) as reader:
        picture = output.add_stream_from_template(source)
        picture.time_base = Fraction(1, TICKS)
        picture.cctx.sample_aspect_ratio = source.sample_aspect_ratio or 1
        picture.set_display_rotation(_DEGREES[look.turn])
        sound = output.add_stream("flac", RATE, _QUICK, layout="stereo") if video.has_audio else None
        heard = 0
        packets = _checked(source, table.first_key, len(shown_at))
        for number, packet in enumerate(packets):
            if packet.is_keyframe:
                _require(shown_at[number] == in_order[number])
                keys.append(max(0, int(table.frames[table.first_key + number])))
            packet.stream, packet.time_base = picture, picture.time_base
            packet.pts, packet.dts, packet.duration = shown_at[number], decoded_at[number], lengths[number]
            output.mux(packet)
            while sound and heard < (in_order[number] + lengths[number]) / TICKS * RATE:
                output.mux(_second_of_sound(sound, reader, video, heard))
                heard += RATE
            progress((number + 1) / len(shown_at))
        output.mux(sound.encode(None) if sound else [])
    return sorted(set(keys))


def _ticks(video: VideoFile) -> NDArray[np.int64]:
    """When each packet from the first keyframe shows. Those that an edit list hides lie outside the clock."""
    table = video.packets
    kept = slice(table.first_key, np.flatnonzero(table.frames != HIDDEN)[-1] + 1)
    times = table.times[kept]
    inside = (times >= 0) & (times <= video.clock.edges[-2])
    _require(inside.sum() == video.clock.frames and (table.frames[kept][inside] != HIDDEN).all())
    return np.round(times * TICKS).astype(np.int64)


def _checked(source: VideoStream, first: int, count: int) -> Iterator["av.Packet[Stream]"]:
    """The packets, each of one whole picture. Only those at which any decoder can start stay keyframes."""
    length_bytes = h264.length_bytes(source.cctx.extradata or b"")
    size = source.cctx.width, source.cctx.height
    pixels_since_key, tried = _MOST_PIXELS_TO_SEEK, set[bytes | None]()
    for packet in islice(demux(source), first, first + count):
        units = list(h264.units_of(memoryview(packet), length_bytes))
        inside = h264.contents_of(units)
        pixels_since_key = size[0] * size[1] + (0 if inside.starts_afresh else pixels_since_key)
        _require(inside.pictures == 1 and not packet.is_corrupt and pixels_since_key <= _MOST_PIXELS_TO_SEEK)
        # Recordings that were joined may each bring their own parameters, outside the packets.
        _require(not packet.has_sidedata("new_extradata"))
        if inside.starts_afresh and inside.parameters not in tried:
            tried.add(inside.parameters)
            _require(_is_plain(_decoded_alone(source, packet), size))
        copy = av.Packet(h264.picture_alone(units, length_bytes))
        copy.is_keyframe = inside.starts_afresh
        yield copy


def _decoded_alone(source: VideoStream, packet: "av.Packet[VideoStream]") -> list[VideoFrame]:
    decoder = av.CodecContext.create("h264", "r")
    decoder.extradata = source.cctx.extradata
    # A copy, which no edit list hides.
    return [*decoder.decode(av.Packet(bytes(packet))), *decoder.decode(None)]


def _is_plain(frames: list[VideoFrame], size: tuple[int, int]) -> bool:
    return any(
        (frame.width, frame.height) == size
        and frame.format.name in ("yuv420p", "yuvj420p")
        and not frame.interlaced_frame
        for frame in frames
    )


def _second_of_sound(
    stream: AudioStream, reader: SoundReader, video: VideoFile, start: int
) -> "list[av.Packet[AudioStream]]":
    count = min(RATE, round(video.clock.duration * RATE) - start)
    if count <= 0:
        return []
    frame = av.AudioFrame.from_ndarray(reader.read(video, start, count).reshape(1, -1), "s16", "stereo")
    frame.sample_rate, frame.pts = RATE, start
    return stream.encode(frame)
