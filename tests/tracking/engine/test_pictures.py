import numpy as np
import pytest
import skimage.data
from PIL import Image

from annotations.errors import UserError
from tracking.engine.pictures import find_faces, labelled_cast, labelled_face
from tracking.engine.types import Box

PHOTO = skimage.data.astronaut()
NOSE = (224, 126)
TWINS = np.hstack([PHOTO[:260, 100:350]] * 2)


def holds(box, x, y):
    return box.left < x < box.right and box.top < y < box.bottom


@pytest.mark.parametrize(
    ("crop", "side"),
    [
        ((0, 0, 512, 512), 512),
        ((150, 50, 300, 200), 40),
        ((178, 80, 272, 174), 160),
        ((0, 0, 512, 512), 2048),
    ],
    ids=["whole", "40 px", "tight", "large"],
)
@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_the_one_face_is_found_at_any_size_and_framing(toolkit, crop, side, mode):
    picture = Image.fromarray(PHOTO).crop(crop).resize((side, side)).convert(mode).convert("RGB")
    [face] = find_faces(toolkit, np.array(picture))
    scale = side / (crop[2] - crop[0])
    assert holds(face, (NOSE[0] - crop[0]) * scale, (NOSE[1] - crop[1]) * scale)


@pytest.mark.parametrize("name", ["coffee", "rocket", "hubble_deep_field", "grass", "coins", "text"])
def test_a_picture_of_something_else_has_no_face(toolkit, name, tmp_path):
    Image.fromarray(getattr(skimage.data, name)()).save(path := tmp_path / "0_a.png")
    with pytest.raises(UserError, match=r"0_a\.png: no face"):
        labelled_face(toolkit, path)


def test_a_picture_with_two_faces_is_named(toolkit, tmp_path):
    Image.fromarray(TWINS).save(path := tmp_path / "0_both.png")
    with pytest.raises(UserError, match=r"0_both\.png: this picture shows 2 faces"):
        labelled_face(toolkit, path)


@pytest.mark.parametrize("region", [Box(374, 126, 374, 126), Box(310, 50, 440, 200)], ids=["click", "box"])
def test_a_click_or_a_box_picks_one_of_several_faces(toolkit, region):
    [face] = find_faces(toolkit, TWINS, region)
    assert holds(face, 374, 126)


def test_one_picture_under_two_names_is_named(toolkit, tmp_path):
    paths = {character: [tmp_path / f"{character}_a.png"] for character in (0, 1)}
    for [path] in paths.values():
        Image.fromarray(PHOTO).save(path)
    with pytest.raises(UserError, match=r"1_a\.png: the same picture as 0_a\.png"):
        labelled_cast(toolkit, paths)


def test_every_shared_picture_gives_one_face_profiles_and_dark_ones_too(toolkit, shared):
    for path in sorted(shared.glob("clips/*/face/*.png")):
        face = labelled_face(toolkit, path)
        assert face.box.right - face.box.left > face.image.shape[1] / 4, path
