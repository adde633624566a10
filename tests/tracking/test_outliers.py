import numpy as np

from tracking.engine.recognition.report import STRANGER, View
from tracking.outliers import outliers


def test_a_face_among_another_characters_is_an_outlier_and_the_furthest_comes_first():
    # Ten faces at each end of the map, and two more at the second end that are named as the first.
    across = np.r_[np.linspace(0, 0.1, 10), np.linspace(0.9, 1, 10), 0.92, 0.97]
    distances = np.full((22, 2), 0.5)
    distances[20:, 0] = 0.6, 0.8
    view = View(np.c_[across, across], distances, np.array([5] * 10 + [6] * 10 + [5, 5]), 0.85)
    characters = np.array([5, 6])

    assert outliers(view, characters, {}) == [21, 20]
    assert outliers(view, characters, {20: 6, 21: STRANGER, 0: 6}) == [0]
