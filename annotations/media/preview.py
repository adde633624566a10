"""What the browser plays until there is a proxy: ordinary H.264, copied as it is onto the frame clock.

The original itself is never served. Browsers differ over its edit lists, first timestamp and sound,
and its tags may say where it was filmed.
"""

from collections.abc import Callable
from pathlib import Path

import av
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from annotations.media import h264
from annotations.media.copying import Packets, copy_as_mp4, require
from annotations.media.probe import VideoFile

_PROFILES = ("Constrained Baseline", "Main", "High")
_LONGEST_SIDE = 4096
# A seek decodes everything from the keyframe before: at most 300 frames of 4K, or 1,200 of 1080p.
_MOST_PIXELS_TO_SEEK = 300 * 3840 * 2160


def make_preview(video: VideoFile, target: Path, progress: Callable[[float], None]) -> list[int] | None:
    """Write an MP4 and return its keyframes. None, and no file, for a video that has to be converted."""
    if video.look.hdr or max(video.width, video.height) > _LONGEST_SIDE:
        return None
    # Browsers play FLAC, and it is several times quicker to write than AAC.
    return copy_as_mp4(video, target, plain_h264, "flac", progress)


def plain_h264(source: VideoStream, packets: Packets) -> Packets:
    """The packets, each of one whole picture. Only those at which any decoder can start stay keyframes."""
    require(source.cctx.name == "h264" and source.profile in _PROFILES)
    length_bytes = h264.length_bytes(source.cctx.extradata or b"")
    size = source.cctx.width, source.cctx.height
    pixels_since_key, tried = _MOST_PIXELS_TO_SEEK, set[bytes | None]()
    for packet in packets:
        units = list(h264.units_of(memoryview(packet), length_bytes))
        inside = h264.contents_of(units)
        pixels_since_key = size[0] * size[1] + (0 if inside.starts_afresh else pixels_since_key)
        require(inside.pictures == 1 and not packet.is_corrupt and pixels_since_key <= _MOST_PIXELS_TO_SEEK)
        # Recordings that were joined may each bring their own parameters, outside the packets.
        require(not packet.has_sidedata("new_extradata"))
        if inside.starts_afresh and inside.parameters not in tried:
            tried.add(inside.parameters)
            require(_is_plain(_decoded_alone(source, packet), size))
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
