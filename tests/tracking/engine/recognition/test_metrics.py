import numpy as np
import pytest

from tracking.engine.recognition.metrics import measure, separation
from tracking.engine.recognition.report import STRANGER, Epoch, RecognitionReport, View


def view(distances):
    return View(np.zeros((5, 2)), np.array(distances), np.zeros(5, int), 0.9)


REPORT = RecognitionReport(
    np.array([4, 7]),
    np.arange(5),
    np.zeros((5, 4)),
    np.zeros((5, 64, 64, 3), np.uint8),
    view([[0.6, 1.2], [1.2, 1.1], [1.3, 0.7], [1.0, 1.4], [0.1, 0.1]]),
    view([[0.4, 1.5], [0.8, 1.3], [1.6, 0.5], [1.2, 1.4], [0.1, 0.1]]),
    [Epoch(1, 1, 0.5, 0.3, 0.2, 0.1), Epoch(2, 2, 0.1)],
    np.array([[7, 7, 7, 4, 4], [4, 4, 7, 4, 4]]),
)


def test_section_4_3_by_hand():
    own, others = np.array([0.5, 0.7, 1.1, 1.3]), np.array([1.0, 1.4, 1.5])
    assert separation(own, others) == pytest.approx((1.3 - 0.9, 2 / 4))


@pytest.mark.parametrize("outsider", [STRANGER, 99])
def test_a_test_set_is_measured_before_during_and_after_training(outsider, tmp_path):
    REPORT.save(tmp_path / "report.npz")
    report = RecognitionReport.load(tmp_path / "report.npz")
    before, after, by_epoch = measure(report, {0: 4, 1: 4, 2: 7, 3: outsider})
    assert report.epochs == REPORT.epochs
    assert (before.accuracy, after.accuracy, *by_epoch) == pytest.approx((2 / 3, 1, 1 / 3, 1))
    assert (*before.separations[4], *after.separations[4]) == pytest.approx((0.1, 0.5, 0.6, 0))


def test_what_a_test_set_cannot_show_is_left_out():
    assert measure(REPORT, {0: 4}).after == (1, {})
    assert measure(REPORT, {3: STRANGER}).after == measure(REPORT, {}).after == (None, {})
