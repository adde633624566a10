"""The copy of a video that the browser plays: H.264, upright, one frame for each of the source's."""

from collections.abc import Callable
from pathlib import Path

from annotations.media.cutting import Piece, Reel, even
from annotations.media.probe import VideoFile

LONGEST_SIDE = 1280

_KEYFRAME_SECONDS = 0.5
_QUICK_TO_SEEK = {
    "preset": "superfast",
    "crf": 24,
    "force_key_frames": f"expr:isnan(prev_forced_t)+gte(t,prev_forced_t+{_KEYFRAME_SECONDS})",
}


def make_proxy(video: VideoFile, target: Path, progress: Callable[[float], None]) -> None:
    """Write an MP4 to `target`. `progress` gets the share done, and may raise to cancel."""
    size = even(video.look.size(LONGEST_SIDE))
    Reel([Piece.whole(video)], size, _QUICK_TO_SEEK, lambda frame: frame.yuv420(*size)).write(
        target, progress
    )
