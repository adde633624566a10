"""Whole frames from those that are stored as two fields."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import TypeAlias

import av
import av.filter
from av.video.frame import VideoFrame

from annotations.media.packets import HIDDEN

Numbered: TypeAlias = tuple[int, VideoFrame]


def deinterlaced(frames: Iterator[Numbered]) -> Iterator[Numbered]:
    """One frame for each frame, made of its first field if it is interlaced."""
    # A broadcast can change any of these at a programme break.
    runs = groupby(frames, lambda pair: (pair[1].interlaced_frame, pair[1].width, pair[1].height))
    for (interlaced, _, _), run in runs:
        yield from _yadif(run) if interlaced else run


def _yadif(frames: Iterator[Numbered]) -> Iterator[Numbered]:
    first = next(frames)
    like = first[1]
    graph = av.filter.Graph()
    source = graph.add(
        "buffer",
        f"video_size={like.width}x{like.height}:pix_fmt={like.format.name}:time_base=1/1"
        f":colorspace={like.colorspace}:range={like.color_range}",
    )
    graph.link_nodes(source, graph.add("yadif"), graph.add("buffersink")).configure()
    waiting: deque[int] = deque()
    for index, frame in chain([first], frames, [(HIDDEN, None)]):
        waiting.append(index)
        graph.vpush(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                done = graph.vpull()
                yield waiting.popleft(), done
