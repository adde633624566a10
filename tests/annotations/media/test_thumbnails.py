import numpy as np
import pytest
from PIL import Image

from annotations.media.probe import probe
from annotations.media.thumbnails import make_thumbnails
from tests.support.videos import encode, frame_number, numbered_frame, numbered_video


@pytest.mark.parametrize(("frames", "rate", "every"), [(1, 25, 25), (125, 10, 10), (450, 1, 3)])
def test_each_tile_shows_the_frame_it_stands_for(tmp_path, frames, rate, every):
    strip = make_thumbnails(probe(numbered_video(tmp_path / "a.mp4", frames=frames, rate=rate)), tmp_path)
    sprite = np.asarray(Image.open(tmp_path / "filmstrip.jpg"))
    places = [divmod(tile, strip.columns) for tile in range(strip.count)]
    tiles = [sprite[row * strip.tile_height :, column * strip.tile_width :] for row, column in places]
    assert strip.every == every
    assert [frame_number(tile[: strip.tile_height, : strip.tile_width]) for tile in tiles] == list(
        range(0, frames, every)
    )


def test_the_poster_is_not_a_black_frame(tmp_path):
    pictures = [numbered_frame(7) * (number == 5) for number in range(8)]
    make_thumbnails(probe(encode(tmp_path / "a.mp4", pictures, rate=1)), tmp_path)
    assert frame_number(np.asarray(Image.open(tmp_path / "poster.jpg"))) == 7
