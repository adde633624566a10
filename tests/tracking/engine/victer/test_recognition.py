import numpy as np
import pytest

from tracking.engine.models.table import Distances
from tracking.engine.recognition.distances import (
    STRANGER,
    UNSURE,
    adaptive_threshold,
    classify,
    mean_distances,
)

FACENET = Distances()


def test_equation_6_averages_the_distances_to_each_characters_faces():
    east, north, west = np.array([[1, 0], [0, 1], [-1, 0]], np.float32)
    distances = mean_distances([np.stack([east, north]), west[None]], east[None])
    assert distances[0] == pytest.approx([2**0.5 / 2, 2])


def test_equation_7_names_the_nearest_and_tells_unsure_faces_from_strangers():
    distances = np.array([[0.8, 0.5], [0.89, 1.2], [0.9, 1.6], [1.51, 1.7]])
    assert classify(distances, 0.9, FACENET).tolist() == [1, 0, UNSURE, STRANGER]


@pytest.mark.parametrize(("ninth_of_ten", "threshold"), [(0.6, 0.85), (0.93, 0.93), (1.2, 1.05)])
def test_equation_10_takes_the_80th_percentile_within_bounds(ninth_of_ten, threshold):
    confident = [[nearest, 1.6] for nearest in [0.5] * 8 + [ninth_of_ten, 1.3]]
    torn = [[1.3, 1.35]] * 20
    assert adaptive_threshold(np.array(confident + torn), FACENET) == pytest.approx(threshold)


@pytest.mark.parametrize(
    "distances", [[[1.0], [1.1]], [[1.0, 1.05]]], ids=["one character", "none confident"]
)
def test_with_no_confident_face_the_threshold_is_the_strict_one(distances):
    assert adaptive_threshold(np.array(distances), FACENET) == 0.85
