"""A video's poster, and the strip of small frames that the timeline shows."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from annotations.media.decode import decode_each, read_frame
from annotations.media.pictures import write_jpeg
from annotations.media.probe import VideoFile

POSTER = "poster.jpg"
FILMSTRIP = "filmstrip.jpg"

_POSTER_SIDE = 640
_TILE_SIDE = 160
_MOST_TILES = 200
_COLUMNS = 10


@dataclass(frozen=True)
class Filmstrip:
    """Tile `n` shows frame `n * every`. Tiles run left to right, then down."""

    every: int
    count: int
    columns: int
    tile_width: int
    tile_height: int


def make_thumbnails(video: VideoFile, folder: Path) -> Filmstrip:
    clock = video.clock
    every = max(round(clock.frames / clock.duration), math.ceil(clock.frames / _MOST_TILES))
    indexes = range(0, clock.frames, every)
    tiles = [frame.rgb(_TILE_SIDE) for frame in decode_each(video, indexes)]
    height, width, _ = tiles[0].shape
    columns = min(_COLUMNS, len(tiles))
    sprite = np.zeros((math.ceil(len(tiles) / columns) * height, columns * width, 3), np.uint8)
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        sprite[row * height : (row + 1) * height, column * width : (column + 1) * width] = tile

    # Films open on black and on logos, so the poster is the most detailed frame of the middle half.
    middle = range(len(tiles) // 4, len(tiles) - len(tiles) // 4)
    best = max(middle, key=lambda number: float(np.abs(np.diff(tiles[number].astype(int), axis=1)).mean()))
    folder.mkdir(parents=True, exist_ok=True)
    write_jpeg(read_frame(video, indexes[best]).rgb(_POSTER_SIDE), folder / POSTER)
    write_jpeg(sprite, folder / FILMSTRIP)
    return Filmstrip(every, len(tiles), columns, width, height)
