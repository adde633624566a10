import numpy as np
import pytest

from tests.support.scripts import look
from tracking.engine.discovery.matching import PICTURES, choose_pictures, lookalikes, suggest
from tracking.engine.models.table import Distances


def faces(people, first_view=0):
    return np.stack([look(person, "face", view) for view, person in enumerate(people, first_view)])


def test_pictures_are_good_varied_and_never_the_stray_face():
    group = faces("AAAAAAAAAB")
    group[1] = group[2] = group[0]
    qualities = np.float32([0.9, 0.9, 0.9, 0.2, 0.8, 0.8, 0.8, 0.8, 0.8, 0.9])
    chosen = choose_pictures(group, qualities)
    assert len(set(chosen)) == PICTURES
    assert not {3, 9} & set(chosen)
    assert len({0, 1, 2} & set(chosen)) == 1


def test_a_lone_poor_face_is_still_a_picture():
    assert choose_pictures(faces("A"), np.float32([0.3])) == [0]


@pytest.mark.parametrize(
    ("cast", "expected"),
    [({7: "BB", 8: "AA"}, 8), ({8: "A"}, 8), ({7: "BB"}, None), ({}, None), ({7: "A", 8: "A"}, None)],
)
def test_a_character_is_suggested_only_if_the_match_is_close_and_clear(cast, expected):
    pictures = {who: faces(people, 100 * who) for who, people in cast.items()}
    assert suggest(faces("AAA"), np.full(3, 0.8), pictures, Distances()) == expected


@pytest.mark.parametrize(
    ("people", "owners", "expected"),
    [
        ("AABB", [1, 1, 2, 2], [None] * 4),
        ("AABBB", [1, 1, 1, 2, 2], [None, None, 2, None, None]),
        ("ABB", [1, 1, 1], [None] * 3),
        ("AB", [1, 2], [None, None]),
        ("AA", [1, 2], [2, 1]),
    ],
)
def test_a_picture_is_flagged_if_it_is_more_like_another_character(people, owners, expected):
    assert lookalikes(faces(people), owners, Distances()) == expected
