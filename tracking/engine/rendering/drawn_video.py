"""A video with its boxes, names and timeline drawn in."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from annotations.media.cutting import Piece, Reel, even, rgb_to_yuv420
from annotations.media.frame import Frame
from annotations.media.probe import VideoFile
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.rendering.band import Band
from tracking.engine.rendering.chart import Lanes
from tracking.engine.rendering.labels import Label
from tracking.engine.types import Floats

LONGEST_SIDE = 1920
_UNNAMED = "#c8ccd4"
# A film has millions of rows, so each frame looks only among those of its own window.
_WINDOW = 500


def save_video(
    video: VideoFile,
    lanes: Lanes,
    tracks: BoxTracks,
    target: Path,
    progress: Callable[[float], None],
    labels: Mapping[int, Label] | None = None,
) -> None:
    """Writes an MP4 of the same frames and sound. Without `labels`, characters go by their ids."""
    if labels is None:
        labels = {who: Label(f"Character {who}", place) for place, who in enumerate(sorted(lanes))}
    width, height = even(video.look.size(LONGEST_SIDE))
    text_height = max(12, max(width, height) // 56)
    band = Band(lanes, labels, video.clock, width, text_height)
    tags = {who: label.tag(text_height) for who, label in labels.items()}
    window = lru_cache(1)(lambda number: tracks.between(number * _WINDOW, (number + 1) * _WINDOW))
    line = max(2, text_height // 8)

    def pixels(frame: Frame) -> bytes:
        canvas = Image.new("RGB", (width, height + band.height))
        canvas.paste(Image.fromarray(frame.rgb(LONGEST_SIDE)))
        outline, names = partial(_outline, ImageDraw.Draw(canvas), (width, height)), []
        for who, face, body in _people_at(window(frame.index // _WINDOW), frame.index):
            paint, thick = (labels[who].paint, line) if who in labels else (_UNNAMED, 1)
            corners = [*outline(body, paint, thick), *outline(face, paint, max(1, thick // 2))]
            if corners and who in tags:
                left, top = corners[0]
                names.append((tags[who], (min(left, width - tags[who].width), max(top - text_height, 0))))
        for tag, place in names:
            canvas.paste(tag, place)
        canvas.paste(band.at(frame.index), (0, height))
        return rgb_to_yuv420(np.asarray(canvas), video.look.matrix)

    Reel([Piece.whole(video)], (width, height + band.height), pixels=pixels).write(target, progress)


def _people_at(tracks: BoxTracks, frame: int) -> Iterator[tuple[int, Floats, Floats]]:
    """Each track's character, face and body, between its samples on either side of the frame."""
    rows = tracks.between(frame, frame + 1)
    for track in np.unique(rows.track):
        first, last = np.flatnonzero(rows.track == track)[[0, -1]]
        share = (frame - rows.frame[first]) / max(rows.frame[last] - rows.frame[first], 1)
        face, body = (_blend(boxes[first], boxes[last], share) for boxes in (rows.face, rows.body))
        yield int(rows.character[first]), face, body


def _blend(earlier: Floats, later: Floats, share: float) -> Floats:
    """A box that only one sample has shows while that one is the nearer."""
    mixed = earlier + (later - earlier) * np.float32(share)
    return (earlier if share < 0.5 else later) if np.isnan(mixed).any() else mixed


def _outline(
    pen: ImageDraw.ImageDraw, size: tuple[int, int], box: Floats, paint: str, thick: int
) -> list[tuple[int, int]]:
    """Returns its top left corner, if there is a box."""
    if np.isnan(box).any():
        return []
    left, top, right, bottom = (np.clip(box, 0, 1) * (size * 2)).round().astype(int).tolist()
    pen.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), outline=paint, width=thick)
    return [(left, top)]
