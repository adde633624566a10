"""A whole video as an MP4 to keep: its own pictures where they can be copied, and else converted."""

from collections.abc import Callable
from pathlib import Path

import av
from av.video.stream import VideoStream

from annotations.media.copying import Packets, copy_as_mp4, require
from annotations.media.cutting import Piece, Reel
from annotations.media.preview import plain_h264
from annotations.media.probe import VideoFile, probe


def write_as_mp4(video: VideoFile, target: Path, progress: Callable[[float], None]) -> None:
    copied = copy_as_mp4(video, target, _vetted, "aac", progress)
    # A container may state a shape or colours that the stream doesn't.
    if not copied or probe(target, video.name).look != video.look:
        Reel.of([Piece.whole(video)]).write(target, progress)


def _vetted(source: VideoStream, packets: Packets) -> Packets:
    return _plain_hevc(source, packets) if source.cctx.name == "hevc" else plain_h264(source, packets)


def _plain_hevc(source: VideoStream, packets: Packets) -> Packets:
    # Broadcast streams have no such record, and may change their size or lose pictures.
    require((source.cctx.extradata or b"").startswith(b"\x01"))
    for packet in packets:
        require(not packet.is_corrupt and not packet.has_sidedata("new_extradata"))
        copy = av.Packet(bytes(packet))
        copy.is_keyframe = packet.is_keyframe
        yield copy
