"""A video's poster, and the strip of small frames that the timeline shows."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from annotations.media.pictures import write_jpeg
from annotations.media.probe import VideoFile
from annotations.media.stills import Stills

POSTER = "poster.jpg"
FILMSTRIP = "filmstrip.jpg"

_POSTER_SIDE = 640
_TILE_SIDE = 160
_MOST_TILES = 200
_COLUMNS = 10
# About 50 keyframes of 1080p.
_MOST_KEYFRAME_PIXELS = 10**8


@dataclass(frozen=True)
class Filmstrip:
    """Tile `n` shows frame `n * every`. Tiles run left to right, then down."""

    every: int
    count: int
    columns: int
    tile_width: int
    tile_height: int


def make_thumbnails(video: VideoFile, played: Path, keys: Sequence[int] | None = None) -> Filmstrip:
    """From its proxy or preview, and beside that. With `keys`, a tile makes do with a keyframe before it."""
    clock = video.clock
    every = max(round(clock.frames / clock.duration), math.ceil(clock.frames / _MOST_TILES))
    indexes = list(range(0, clock.frames, every))
    if keys:
        keys = keys[:: math.ceil(len(keys) * video.width * video.height / _MOST_KEYFRAME_PIXELS)]
        indexes = [keys[bisect_right(keys, index) - 1] for index in indexes]
    with closing(Stills(played, clock)) as stills:
        pictures = {index: stills.rgb(index, _TILE_SIDE) for index in set(indexes)}
        # Films open on black and on logos, so the poster is the most detailed frame of the middle half.
        middle = indexes[len(indexes) // 4 : len(indexes) - len(indexes) // 4]
        best = max(middle, key=lambda index: np.abs(np.diff(pictures[index].astype(int), axis=1)).mean())
        write_jpeg(stills.rgb(best, _POSTER_SIDE), played.with_name(POSTER))

    tiles = [pictures[index] for index in indexes]
    height, width, _ = tiles[0].shape
    columns = min(_COLUMNS, len(tiles))
    sprite = np.zeros((math.ceil(len(tiles) / columns) * height, columns * width, 3), np.uint8)
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        sprite[row * height : (row + 1) * height, column * width : (column + 1) * width] = tile
    write_jpeg(sprite, played.with_name(FILMSTRIP))
    return Filmstrip(every, len(tiles), columns, width, height)
