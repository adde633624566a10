import io
from pathlib import PurePosixPath

import pytest

from annotations.errors import UserError
from annotations.formats.archives import Entry
from annotations.formats.picture_sets import sort_pictures

NAMES = b'{"0": "Ada", "1": "../x"}'


def sort(paths):
    sets, strays = sort_pictures(
        [Entry(PurePosixPath(path), 9, lambda: io.BytesIO(NAMES)) for path in paths.split()]
    )
    return [(each.name, len(each.pictures)) for each in sets], [stray.split()[0] for stray in strays]


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("Ada/a.jpg Ada/b.PNG Ben/a.heic Ben/notes.txt", [("Ada", 2), ("Ben", 1)]),
        ("top/cast/Ada/a.jpg top/cast/extras/Ben/a.jpg", [("Ada", 1), ("Ben", 1)]),
        ("Ada/a.jpg", [("Ada", 1)]),
        ("Ada/0.jpg Ada/1.jpg", [("Ada", 2)]),
        ("Ada/20240101_120000.jpg Ada/20240102_120000.jpg", [("Ada", 2)]),
        ("Ada/0_a.jpg Ada/1_a.jpg Ben/0_a.jpg", [("Ada", 2), ("Ben", 1)]),
        ("0_0.png 0_1.png 10_0.png 2_0.png", [("Character 0", 2), ("Character 2", 1), ("Character 10", 1)]),
        ("vct2/vct2.mp4 vct2/Face/1_0.png vct2/time_slot/1.csv", [("Character 1", 1)]),
        ("pictures/0_0.png pictures/1_0.png", [("Character 0", 1), ("Character 1", 1)]),
        (
            "v/characters.json v/face/0_0.png v/face/1_0.png v/face/2_0.png",
            [("Ada", 1), ("../x", 1), ("Character 2", 1)],
        ),
        ("characters.json 0_0.png", [("Ada", 1)]),
    ],
)
def test_pictures_belong_to_their_folder_or_their_number(paths, expected):
    assert sort(paths) == (expected, [])


def test_a_picture_that_is_nobodys_is_named():
    assert sort("cast/poster.jpg cast/Ada/a.jpg") == ([("Ada", 1)], ["cast/poster.jpg"])
    assert sort("face/0_a.jpg face/poster.jpg") == ([("Character 0", 1)], ["face/poster.jpg"])


@pytest.mark.parametrize(
    ("paths", "cause"), [("a.txt", "No pictures"), ("a.jpg b.jpg", "whose picture a.jpg")]
)
def test_files_that_make_no_cast_are_refused_with_advice(paths, cause):
    with pytest.raises(UserError, match=f"{cause}.*in a folder of their name"):
        sort(paths)
