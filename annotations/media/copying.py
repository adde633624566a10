"""A video's own packets in a new MP4, on the frame clock, with no picture decoded or encoded."""

from collections.abc import Callable, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, Literal, TypeAlias

import av
import numpy as np
from av.audio.stream import AudioStream
from av.video.stream import VideoStream
from numpy.typing import NDArray
from PIL.Image import Transpose

from annotations.media.container import file_url, open_container
from annotations.media.encoding import TICKS
from annotations.media.packets import HIDDEN, demux
from annotations.media.probe import VideoFile, select_stream
from annotations.media.sound import RATE, SoundReader

Packets: TypeAlias = "Iterator[av.Packet[Any]]"
Vetting = Callable[[VideoStream, Packets], Packets]
"""Gives the packets to write, one for each of the source's, or raises InDoubtError."""
SoundCodec = Literal["flac", "aac"]

_DEGREES = {None: 0, Transpose.ROTATE_90: 90, Transpose.ROTATE_180: 180, Transpose.ROTATE_270: 270}
_QUICK = {
    "flac": {"compression_level": "0", "frame_size": "4608", "ch_mode": "indep", "max_partition_order": "2"},
    "aac": {"aac_coder": "fast"},
}


class InDoubtError(Exception):
    """A player might not show each frame of the copy at its time."""


def require(certain: object) -> None:
    if not certain:
        raise InDoubtError


def copy_as_mp4(
    video: VideoFile, target: Path, vetted: Vetting, sound: SoundCodec, progress: Callable[[float], None]
) -> list[int] | None:
    """Returns its keyframes. None, and no file, for a video that has to be converted."""
    try:
        with open_container(video.path, video.name) as container:
            return _copy(video, select_stream(container, video.stream_index), target, vetted, sound, progress)
    except (InDoubtError, av.FFmpegError):
        target.unlink(missing_ok=True)
        return None


def _copy(
    video: VideoFile,
    source: VideoStream,
    target: Path,
    vetted: Vetting,
    sound_codec: SoundCodec,
    progress: Callable[[float], None],
) -> list[int]:
    look, table, keys = video.look, video.packets, [0]
    require(source.cctx.name in ("h264", "hevc") and table.timed)
    require(look.turn in _DEGREES and "frame_cropping" not in source.cctx.coded_side_data)
    shown_at = _ticks(video)
    # Browsers seek by decoding time. That is exact only if it runs a constant way ahead of the clock.
    in_order = np.sort(shown_at)
    decoded_at = in_order - (in_order - shown_at).max()
    lengths = np.append(np.diff(in_order), round(np.diff(video.clock.edges[-2:])[0] * TICKS))
    require(lengths.all())
    packets = vetted(source, islice(demux(source), table.first_key, table.first_key + len(shown_at)))

    with av.open(file_url(target), "w", "mp4") as output, closing(SoundReader()) as reader:
        picture = output.add_stream_from_template(source)
        picture.time_base = Fraction(1, TICKS)
        picture.cctx.sample_aspect_ratio = source.sample_aspect_ratio or 1
        picture.set_display_rotation(_DEGREES[look.turn])
        sound, heard = None, 0
        if video.has_audio:
            sound = output.add_stream(sound_codec, RATE, _QUICK[sound_codec], layout="stereo")
        for number, packet in enumerate(packets):
            if packet.is_keyframe:
                # In HEVC, pictures that are stored after a keyframe may show before it.
                require(shown_at[number] == in_order[number] or source.cctx.name == "hevc")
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
    require(inside.sum() == video.clock.frames and (table.frames[kept][inside] != HIDDEN).all())
    return np.round(times * TICKS).astype(np.int64)


def _second_of_sound(
    stream: AudioStream, reader: SoundReader, video: VideoFile, start: int
) -> "list[av.Packet[AudioStream]]":
    count = min(RATE, round(video.clock.duration * RATE) - start)
    if count <= 0:
        return []
    frame = av.AudioFrame.from_ndarray(reader.read(video, start, count).reshape(1, -1), "s16", "stereo")
    frame.sample_rate, frame.pts = RATE, start
    return stream.encode(frame)
