import re

import numpy as np
from PIL import ImageColor

from annotations.media.decode import decode
from annotations.media.probe import probe
from annotations.timeline.slots import Slot
from tests.support import CHECKOUT
from tests.support.videos import frame_number, numbered_video
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.rendering.drawn_video import save_video
from tracking.engine.rendering.labels import Label
from tracking.engine.rendering.palette import PALETTE


def test_boxes_and_names_show_on_exactly_their_frames(tmp_path):
    video = probe(numbered_video(tmp_path / "a.mp4", "-vf", "scale=640:384", frames=12, sound_seconds=1))
    rows = {
        "track": [0, 0],
        "frame": [4, 8],
        "character": [7, 7],
        "body": [[0.1, 0.7, 0.4, 0.9], [0.3, 0.7, 0.6, 0.9]],
    }
    tracks = BoxTracks.of({name: np.array(values) for name, values in rows.items()}, step=4)

    labels = {7: Label("Zoë 李 <&>", 4)}
    save_video(video, {7: [Slot(3, 10)]}, tracks, tmp_path / "drawn.mp4", lambda share: None, labels)

    drawn = probe(tmp_path / "drawn.mp4")
    pictures = [frame.rgb() for frame in decode(drawn)]
    yellow = [abs(picture - np.array(ImageColor.getrgb(PALETTE[4]))).max(2) < 70 for picture in pictures]
    assert drawn.has_audio
    assert [frame_number(picture[:384]) for picture in pictures] == list(range(12))
    boxed = {
        frame: np.flatnonzero(each[:384].any(0))[0] for frame, each in enumerate(yellow) if each[:384].any()
    }
    assert list(boxed) == [4, 5, 6, 7, 8]
    assert np.allclose(list(boxed.values()), [64, 96, 128, 160, 192], atol=2)
    assert [frame for frame, each in enumerate(yellow) if each[384:, :20].any()] == list(range(3, 10))


def test_a_name_stands_out_from_every_colour():
    for colour in range(len(PALETTE)):
        darkest, lightest = Label("Ada", colour).tag(40).convert("L").getextrema()
        assert lightest - darkest > 105, PALETTE[colour]


def test_characters_have_the_colours_that_the_page_gives_them():
    source = (CHECKOUT / "frontend" / "src" / "cast" / "palette.ts").read_text()
    assert tuple(re.findall("#[0-9a-f]{6}", source)) == PALETTE
