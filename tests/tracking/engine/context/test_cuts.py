import numpy as np
import pytest
import skimage.data

from annotations.media.decode import decode
from annotations.media.probe import probe
from tests.support.videos import encode
from tracking.engine.context.analysis.cuts import mark_cuts
from tracking.engine.context.analysis.dissolves import mark_dissolves


def pan(photo, frames, speed=2, start=0):
    return [photo[100:244, start + speed * n :][:, :256] for n in range(frames)]


def marked(pictures, folder):
    return list(mark_dissolves(mark_cuts(decode(probe(encode(folder / "film.mp4", pictures))))))


CAFE, CAT = skimage.data.coffee(), skimage.data.chelsea()
WHITE = np.full((144, 256, 3), 255, np.uint8)


@pytest.mark.parametrize(
    ("pictures", "expected"),
    [
        (pan(CAFE, 12) + pan(CAT, 12) + pan(CAFE, 12), [12, 24]),
        ([picture // 6 for picture in pan(CAFE, 12) + pan(CAT, 12)], [12]),
        (pan(CAFE, 12) + [WHITE] * 2 + pan(CAFE, 12, start=28), []),
        (pan(CAFE, 34, speed=10), []),
        (pan(CAFE, 1), []),
    ],
    ids=["cuts", "dark", "flash", "whip pan", "one frame"],
)
def test_cuts_are_found_on_their_exact_frames(pictures, expected, tmp_path):
    glances = marked(pictures, tmp_path)
    assert [glance.frame.index for glance in glances] == list(range(len(pictures)))
    assert [glance.frame.index for glance in glances if glance.starts_shot] == expected


@pytest.mark.parametrize("length", [12, 30])
def test_a_dissolve_is_one_cut_in_its_middle_half(length, tmp_path):
    shares = np.interp(np.arange(70), [35 - length / 2, 35 + length / 2], [0, 1])[:, None, None, None]
    pictures = ((1 - shares) * pan(CAFE, 70, speed=0) + shares * pan(CAT, 70, speed=0)).astype(np.uint8)
    [cut] = [glance.frame.index for glance in marked(pictures, tmp_path) if glance.starts_shot]
    assert abs(cut - 35) <= length / 4
