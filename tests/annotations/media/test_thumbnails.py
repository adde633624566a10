import numpy as np
import pytest
from PIL import Image

from annotations.media.preview import make_preview
from annotations.media.probe import probe
from annotations.media.thumbnails import make_thumbnails
from tests.support.videos import encode, frame_number, numbered_frame, numbered_video


def numbers_in(strip, folder):
    sprite = np.asarray(Image.open(folder / "filmstrip.jpg"))
    places = [divmod(tile, strip.columns) for tile in range(strip.count)]
    tiles = [sprite[row * strip.tile_height :, column * strip.tile_width :] for row, column in places]
    return [frame_number(tile[: strip.tile_height, : strip.tile_width]) for tile in tiles]


@pytest.mark.parametrize(("frames", "rate", "every"), [(1, 25, 25), (125, 10, 10), (450, 1, 3)])
def test_each_tile_shows_the_frame_it_stands_for(tmp_path, frames, rate, every):
    video = probe(numbered_video(tmp_path / "a.mp4", frames=frames, rate=rate))
    strip = make_thumbnails(video, video.path)
    assert strip.every == every
    assert numbers_in(strip, tmp_path) == list(range(0, frames, every))


def test_a_previews_tiles_show_the_keyframes_before_them(tmp_path):
    video = probe(numbered_video(tmp_path / "a.mkv", "-sc_threshold", 0, rate=10))
    keys = make_preview(video, tmp_path / "preview.mp4", lambda _: None)
    assert numbers_in(make_thumbnails(video, tmp_path / "preview.mp4", keys), tmp_path) == [0, 0, 12, 24, 36]


def test_the_poster_is_not_a_black_frame(tmp_path):
    pictures = [numbered_frame(7) * (number == 5) for number in range(8)]
    make_thumbnails(probe(encode(tmp_path / "a.mp4", pictures, rate=1)), tmp_path / "a.mp4")
    assert frame_number(np.asarray(Image.open(tmp_path / "poster.jpg"))) == 7
