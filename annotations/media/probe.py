"""What a video file holds, or why it can't be used."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from annotations.errors import UserError
from annotations.media.container import keep_to_stream, not_a_video, open_container
from annotations.media.look import Look, look_of
from annotations.media.packets import PacketTable, demux, may_be_spliced, read_packets
from annotations.media.truncation import is_truncated
from annotations.timeline.clock import FrameClock

MAX_HOURS = 24
MAX_SIDE = 8192

# A recording may start in the middle of a group of pictures, but none is longer than this.
_PACKETS_TO_FIRST_FRAME = 1000
_PACKETS_TO_REORDERING = 30


@dataclass(frozen=True)
class VideoFile:
    path: Path
    name: str
    """What messages call the file."""
    stream_index: int
    look: Look
    packets: PacketTable
    sound_index: int | None

    @property
    def width(self) -> int:
        return self.look.width

    @property
    def height(self) -> int:
        return self.look.height

    @property
    def clock(self) -> FrameClock:
        return self.packets.clock

    @property
    def has_audio(self) -> bool:
        return self.sound_index is not None


def probe(path: Path, name: str | None = None) -> VideoFile:
    """Read every frame's timestamp, decoding only the first. Raises UserError for an unusable file."""
    name = name or path.name
    try:
        if is_truncated(path):
            raise UserError(f"{name} is truncated: the end of the file is missing. Copy or export it again.")
        return _read(path, name)
    except av.FFmpegError as error:
        raise UserError(f"{name} is damaged: {error.strerror}.") from error
    except OSError as error:
        raise UserError(f"{name} can't be read: {error.strerror}.") from error


def _read(path: Path, name: str) -> VideoFile:
    with open_container(path, name) as container:
        stream = _picture_stream(container, path, name)
        _check_size(stream.cctx.width, stream.cctx.height, name)
        frame, first_shown, first_turn = _first_frame(stream, name)
        look, index = look_of(stream, frame), stream.index
        _check_size(look.width, look.height, name)
    # Opened again, since seeking back to the very first packet isn't exact in every format.
    with open_container(path, name) as container:
        # A spliced broadcast stream can state any length.
        if not may_be_spliced(container):
            _check_length((container.duration or 0) / av.time_base, name)
        packets = read_packets(container, select_stream(container, index), first_shown, first_turn)
        _check_length(packets.clock.duration, name)
        sound_index = _sound_index(container)
    if _is_stamped_as_decoded(path, name, index, packets):
        packets = replace(packets, timed=False)
    return VideoFile(path, name, index, look, packets, sound_index)


def select_stream(container: InputContainer, index: int) -> VideoStream:
    """The video stream with that index. The container will skip the others."""
    keep_to_stream(container, index)
    return next(stream for stream in container.streams.video if stream.index == index)


def _picture_stream(container: InputContainer, path: Path, name: str) -> VideoStream:
    stills = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image
    streams = [stream for stream in container.streams.video if not stream.disposition & stills]
    if not streams and container.streams.audio:
        raise UserError(f"{name} is a sound file: it has no picture.")
    if not streams or container.metadata.get("major_brand") in ("heic", "heix", "mif1", "avif"):
        raise not_a_video(path, name)
    decodable = [stream for stream in streams if stream.cctx]
    if not decodable:
        raise UserError(f"{name} uses a video codec that can't be decoded. Export it as H.264.")
    return max(decodable, key=lambda stream: stream.cctx.width * stream.cctx.height)


def _first_frame(stream: VideoStream, name: str) -> tuple[VideoFrame, int, int]:
    """The frame, the number of the packet that held it, and that of the packet that brought it out."""
    turn, started = 0, False
    for turn, packet in enumerate(islice(demux(stream), _PACKETS_TO_FIRST_FRAME)):
        started |= packet.is_keyframe
        if not started:
            continue
        packet.pts = packet.dts = turn
        with suppress(av.InvalidDataError):
            for frame in stream.decode(packet):
                return frame, frame.pts or 0, turn
    for frame in stream.decode(None):
        return frame, frame.pts or 0, turn + 1
    raise UserError(f"{name} is damaged or encrypted: its first frames can't be decoded.")


def _is_stamped_as_decoded(path: Path, name: str, index: int, packets: PacketTable) -> bool:
    """Whether its timestamps ignore that frames are stored out of order, as when a bare stream is wrapped."""
    if not (packets.timed and packets.delay and (np.diff(packets.times) > 0).all()):
        return False
    stamps: list[int] = []
    with open_container(path, name) as container, suppress(av.InvalidDataError):
        stream = select_stream(container, index)
        for packet in islice(demux(stream), _PACKETS_TO_REORDERING):
            stamps += (frame.pts or 0 for frame in stream.decode(packet))
    return stamps != sorted(stamps)


def _sound_index(container: InputContainer) -> int | None:
    streams = [stream for stream in container.streams.audio if stream.cctx and stream.cctx.sample_rate]
    defaults = [stream for stream in streams if stream.disposition & Disposition.default]
    return (defaults or streams)[0].index if streams else None


def _check_size(width: int, height: int, name: str) -> None:
    if max(width, height) > MAX_SIDE:
        raise UserError(f"{name} is {width}x{height}, over the limit of {MAX_SIDE} pixels a side.")


def _check_length(seconds: float, name: str) -> None:
    if seconds > MAX_HOURS * 3600:
        raise UserError(f"{name} is {seconds / 3600:.1f} hours long, over the limit of {MAX_HOURS}.")
