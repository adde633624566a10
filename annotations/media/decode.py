"""Frames by number. The proxy is made from these too, so every part of the app sees the same ones."""

from collections.abc import Container, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, groupby, islice
from typing import TypeAlias

import av
import numpy as np
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from annotations.errors import UserError
from annotations.media.container import open_container
from annotations.media.frame import Frame, Picture
from annotations.media.interlacing import Numbered, deinterlaced
from annotations.media.packets import HIDDEN, PacketTable, demux
from annotations.media.probe import VideoFile, select_stream

# A frame that can't be decoded is shown as the one before it, as players do, but not without end.
MAX_LOST_FRAMES = 300
_PROGRESSIVE = 1

_Packets: TypeAlias = "Iterator[tuple[int, av.Packet[VideoStream]]]"


def decode(
    video: VideoFile, start: int = 0, stop: int | None = None, threads: int = 0
) -> Generator[Frame, None, None]:
    """Each frame from `start` up to `stop`, exactly once. Raises UserError at a damaged stretch.

    With `threads` at 0, the decoder uses every core.
    """
    stop = video.clock.frames if stop is None else min(stop, video.clock.frames)
    return _decode(video, start, stop, range(start, stop), threads)


def _decode(
    video: VideoFile, start: int, stop: int, needed: Container[int], threads: int
) -> Generator[Frame, None, None]:
    """Frames that aren't `needed` may show an earlier one."""
    if start >= stop:
        return
    wanted = start
    previous: Picture | None = None
    try:
        with closing(_numbered(video, start, needed, threads)) as numbered:
            for index, pixels in deinterlaced(numbered):
                picture = Picture(pixels)
                if index - wanted > MAX_LOST_FRAMES:
                    raise _damaged(video, wanted)
                while wanted <= index:
                    yield Frame(wanted, previous if previous and wanted < index else picture, video.look)
                    wanted += 1
                    if wanted == stop:
                        return
                previous = picture
    except av.FFmpegError as error:
        raise _damaged(video, wanted) from error
    if previous is None or video.clock.frames - wanted > MAX_LOST_FRAMES:
        raise _damaged(video, wanted)
    yield from (Frame(index, previous, video.look) for index in range(wanted, stop))


def decode_each(video: VideoFile, indexes: Iterable[int]) -> Iterator[Frame]:
    """The frames with these rising numbers, seeking between them only where that saves decoding."""
    for _, group in groupby(indexes, video.packets.key_before):
        wanted = set(group)
        frames = _decode(video, min(wanted), min(max(wanted) + 1, video.clock.frames), wanted, 0)
        yield from (frame for frame in frames if frame.index in wanted)


def read_frame(video: VideoFile, index: int) -> Frame:
    if not 0 <= index < video.clock.frames:
        raise UserError(f"{video.name} has no frame {index}: its frames are 0 to {video.clock.frames - 1}.")
    [frame] = decode(video, index, index + 1)
    return frame


def _damaged(video: VideoFile, index: int) -> UserError:
    return UserError(
        f"{video.name} is damaged: it can't be decoded from {video.clock.time_of(index):.1f} s on."
    )


def _numbered(
    video: VideoFile, start: int, needed: Container[int], threads: int
) -> Generator[Numbered, None, None]:
    """Decoded frames from the last one before `start`, which deinterlaces it or stands in for it."""
    table = video.packets
    key = table.key_before(start)
    while True:
        with _open_at(video, key) as (stream, packets):
            stream.cctx.thread_type, stream.cctx.thread_count = "AUTO", threads
            frames = _decoded(table, stream, _skipping(table, stream, packets, needed))
            head: list[Numbered] = []
            for numbered in frames:
                head = [*head[-1:], numbered]
                if numbered[0] >= start:
                    break
            if key is None or (head and head[0][0] <= start):
                yield from chain(head, frames)
                return
        # That keyframe was no good, so try the one before.
        if start - table.frames[table.keys[key]] > MAX_LOST_FRAMES:
            raise _damaged(video, start)
        key = key - 1 if key else None


@contextmanager
def _open_at(video: VideoFile, key: int | None) -> Iterator[tuple[VideoStream, _Packets]]:
    """The stream, and its numbered packets from that keyframe on."""
    table = video.packets
    number = table.first_key if key is None else int(table.keys[key])
    if key is not None:
        with open_container(video.path, video.name) as container:
            stream = select_stream(container, video.stream_index)
            if packets := _seek(container, stream, table.key_rows[key], number):
                yield stream, packets
                return
    with open_container(video.path, video.name) as container:
        stream = select_stream(container, video.stream_index)
        yield stream, islice(enumerate(demux(stream)), number, None)


def _seek(container: InputContainer, stream: VideoStream, row: np.void, number: int) -> "_Packets | None":
    """None if seeking misses the keyframe, as in a spliced stream."""
    with suppress(av.FFmpegError):
        container.seek(int(row["dts"]), stream=stream)
        packets = demux(stream)
        for packet in packets:
            if (packet.pos, packet.size) == (row["position"], row["size"]):
                return enumerate(chain([packet], packets), number)
            if (packet.pos or 0) > row["position"]:
                break
    return None


def _skipping(table: PacketTable, stream: VideoStream, packets: _Packets, needed: Container[int]) -> _Packets:
    """Has the decoder skip frames that nothing is built on, unless they or their neighbours are needed."""
    may_skip = table.timed and _marks_its_references(stream)
    for number, packet in packets:
        if may_skip:
            frame = int(table.frames[number])
            near = any(each in needed for each in (frame, frame + 1, frame - 1))
            stream.cctx.skip_frame = "DEFAULT" if near else "NONREF"
        yield number, packet


def _marks_its_references(stream: VideoStream) -> bool:
    if stream.cctx.name == "hevc":
        # With several temporal layers, the higher ones build on frames that FFmpeg would skip.
        record = stream.cctx.extradata or b""
        return len(record) > 21 and record[0] == 1 and record[21] >> 3 & 7 == 1
    return stream.cctx.name == "h264" and stream.cctx.field_order == _PROGRESSIVE


def _decoded(table: PacketTable, stream: VideoStream, packets: _Packets) -> Iterator[Numbered]:
    delay = 0 if table.timed else table.delay
    index = HIDDEN
    for frame in _run_decoder(stream, packets):
        number = frame.pts if table.timed else frame.dts
        if number is None:
            # The last few frames come out with no packet going in.
            index += 1
        elif number >= delay:
            index = int(table.frames[number - delay])
        if index != HIDDEN:
            yield index, frame


def _run_decoder(stream: VideoStream, packets: _Packets) -> Iterator[VideoFrame]:
    for number, packet in packets:
        # The decoder copies timestamps from packets to frames, so it can carry numbers instead.
        packet.pts = packet.dts = number
        with suppress(av.InvalidDataError):
            yield from stream.decode(packet)
    with suppress(av.InvalidDataError):
        yield from stream.decode(None)
