import numpy as np
import pytest

from tracking.engine.models.table import Distances
from tracking.engine.recognition.distances import (
    adaptive_threshold,
    classify,
    confident_distances,
    mean_distances,
)
from tracking.engine.recognition.report import STRANGER, UNSURE

FACENET = Distances()


def test_equations_6_8_and_9_average_the_distances_to_each_characters_faces():
    east, north, west = references = np.array([[1, 0], [0, 1], [-1, 0]], np.float32)
    distances = mean_distances(references, np.array([0, 0, 1]), np.stack([east, west]))
    assert distances == pytest.approx(np.array([[2**0.5 / 2, 2], [(2 + 2**0.5) / 2, 0]]))
    assert mean_distances(references, np.array([0, 0, 0]), north[None])[0] == pytest.approx([2 * 2**0.5 / 3])


def test_equation_7_names_the_nearest_and_tells_unsure_faces_from_strangers():
    distances = np.array([[0.8, 0.5], [0.89, 1.2], [0.9, 1.6], [1.51, 1.7]])
    assert classify(distances, np.array([4, 7]), 0.9, FACENET).tolist() == [7, 4, UNSURE, STRANGER]


@pytest.mark.parametrize(("ninth_of_ten", "threshold"), [(0.6, 0.85), (0.93, 0.93), (1.2, 1.05)])
def test_equation_10_takes_the_80th_percentile_within_bounds(ninth_of_ten, threshold):
    assert adaptive_threshold(np.array([1.3, ninth_of_ten] + [0.5] * 8), FACENET) == pytest.approx(threshold)


def test_a_confident_face_gives_its_distance_to_the_classifiers_choice():
    distances = np.array([[0.7, 1.4], [0.9, 1.0], [0.6, 1.5]])
    chances = np.array([[0.996, 0.004], [0.001, 0.999], [0.99, 0.01]])
    assert confident_distances(distances, chances, FACENET).tolist() == [0.7, 1.0]
    assert confident_distances(distances, None, FACENET).tolist() == [0.7, 0.6]


@pytest.mark.parametrize(
    "distances", [[[1.0], [1.1]], [[1.0, 1.05]]], ids=["one character", "none confident"]
)
def test_with_no_confident_face_the_threshold_is_the_strict_one(distances):
    assert adaptive_threshold(confident_distances(np.array(distances), None, FACENET), FACENET) == 0.85
