"""Algorithm 1, on scenes worked by hand. The query is east, so a face's similarity is its first number."""

import numpy as np
import pytest

from tracking.engine.dvt.method import least_cosine
from tracking.engine.dvt.search import Search
from tracking.engine.models.table import Distances


def box(left):
    return np.array([left, 0, left + 100, 100], np.float32)


class Scene:
    """`people` gives each face's left edge and similarity; `moves_to` is what the tracker would say."""

    def __init__(self, people, moves_to=None):
        self.people, self.moves_to, self.asked = people, moves_to, []

    def follow(self, face):
        self.asked.append("track")
        return None if self.moves_to is None else box(self.moves_to)

    def embed(self, face):
        self.asked.append("verify")
        return np.array([self.people.get(face[0], 0), 0])

    def faces(self):
        self.asked.append("detect")
        embeddings = np.array([[similarity, 0] for similarity in self.people.values()]).reshape(-1, 2)
        return np.array([box(left) for left in self.people]), embeddings


def test_algorithm_1_detects_verifies_tracks_and_skips():
    story = [
        (Scene({0: 0.6}), ["detect"], None),  # a stranger: skip to frame 3
        (Scene({0: 0.9}), [], None),
        (Scene({0: 0.9}), [], None),
        (Scene({0: 0.75, 300: 0.9}), ["detect"], 300),  # the more alike of two
        (Scene({310: 0.1}, moves_to=310), ["track"], 310),  # turned away, but no jump
        (Scene({340: 0.8}, moves_to=340), ["track", "verify"], 340),  # a jump, and still them
        (
            Scene({400: 0.2, 0: 0.8}, moves_to=400),
            ["track", "verify", "detect"],
            0,
        ),  # a cut: they are elsewhere
        (Scene({0: 0.8}), ["track", "verify"], 0),  # the tracker is lost, but they have not moved
        (Scene({}), ["track", "verify", "detect"], None),  # gone: skip to frame 11
        (Scene({0: 0.9}), [], None),
        (Scene({0: 0.9}), [], None),
        (Scene({0: 0.9}), ["detect"], 0),
    ]
    search = Search(np.array([[1, 0]]), 0, threshold=0.7, skip=3)
    for frame, (scene, asked, left) in enumerate(story):
        found = search.step(frame, scene)
        assert (scene.asked, None if found is None else found[0]) == (asked, left), frame


def test_a_face_that_passes_for_two_people_goes_to_the_one_that_it_is_more_like():
    queries, scene = np.array([[1, 0], [0.9, 0.44]]), Scene({0: 0.9})
    assert [Search(queries, place, 0.7, 3).step(0, scene) is None for place in (0, 1)] == [False, True]


def test_the_papers_70_percent_is_the_embedders_own_same_person_limit():
    scale = Distances(strict=0.9, lenient=1.1)
    assert [least_cosine(one, scale) for one in (0, 0.35, 0.7, 0.85, 1)] == pytest.approx(
        [0, 0.25, 0.5, 0.75, 1]
    )
