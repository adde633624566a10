import numpy as np
import pytest
import skimage.data

from tracking.engine.dvt.patches import follow
from tracking.engine.opencv import cv2

PHOTO, FACE = skimage.data.astronaut(), np.array([175, 65, 275, 175], np.float32)


def warped(scale, across, down):
    return cv2.warpAffine(PHOTO, np.array([[scale, 0, across], [0, scale, down]], float), (512, 512))


@pytest.mark.parametrize(("scale", "across", "down"), [(1, 0, 0), (1, 14, -6), (1.05, -10, 3)])
def test_the_box_follows_a_face_that_moves_and_grows(scale, across, down):
    expected = FACE * scale + [across, down] * 2
    assert follow(PHOTO, warped(scale, across, down), FACE) == pytest.approx(expected, abs=1)


def test_patches_on_something_that_passes_in_front_do_not_vote():
    covered = warped(1, 8, 0)
    covered[60:180, 170:215] = PHOTO[380:500, 100:145]
    assert follow(PHOTO, covered, FACE) == pytest.approx(FACE + np.array([8, 0, 8, 0]), abs=1.5)


@pytest.mark.parametrize("after", [PHOTO[::-1, ::-1].copy(), np.zeros_like(PHOTO)], ids=["cut", "black"])
def test_the_face_is_lost_at_a_cut(after):
    assert follow(PHOTO, after, FACE) is None
