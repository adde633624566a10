import numpy as np
import pytest

from tracking.engine.recognition.report import STRANGER
from tracking.engine.victer.aggregation import Aggregator, appearing_frames, observe, owners


def follow(labels):
    track = []
    for frame, label in enumerate(labels):
        observe(track, frame, label)
    return track


def test_the_track_of_figure_3_splits_into_its_three_faces():
    track = follow([0] * 93 + [3] * 88 + [2] * 60)
    assert [(part.label, part.frames[0], part.frames[-1], part.challenger) for part in track] == [
        (0, 0, 92, 3),
        (3, 93, 180, 2),
        (2, 181, 240, None),
    ]
    assert track[0].challenged_frames[:2] == [93, 94]


@pytest.mark.parametrize(
    ("seen", "named"),
    [
        ("..a..a..", "aaaaaaaa"),  # a face names the frames before and after it
        ("aabbbbaa", "aaaaaaaa"),  # l_max wrong faces are forgiven
        ("aabbbbb.", "aabbbbbb"),  # one more starts a new face
        ("aab...b.", "aabbbbbb"),  # faceless frames count for the challenger
        ("aabbccca", "aaaaaaaa"),  # a second challenger ends the first
        ("aa?????.", "aa......"),  # a stranger takes over
        ("........", "........"),
    ],
)
def test_algorithms_1_and_2_on_one_track(seen, named):
    labels = {"a": 0, "b": 1, "c": 2, "?": STRANGER, ".": None}
    frames = appearing_frames(follow(labels[letter] for letter in seen))
    expected = {
        labels[name]: [at for at, one in enumerate(named) if one == name] for name in set(named) - {"."}
    }
    assert frames == expected


def test_a_face_belongs_to_the_person_who_holds_four_fifths_of_it():
    people = np.array([[0, 0, 100, 200], [200, 0, 300, 200]], np.float32)
    faces = np.array([[93, 0, 103, 10], [291, 0, 301, 10], [220, 0, 230, 10]], np.float32)
    assert owners(faces, people) == [None, 1, None]


def test_a_recognised_face_with_no_person_still_counts():
    aggregator = Aggregator()
    faces = np.array([[0, 0, 10, 10], [20, 0, 30, 10]], np.float32)
    aggregator.add(8, faces, np.array([5, STRANGER]), np.zeros((0, 4), np.float32), np.zeros(0, int))
    assert [aggregator.rows()[column].tolist() for column in ("character", "frame")] == [[5], [8]]
