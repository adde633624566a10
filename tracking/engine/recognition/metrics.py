"""How well a test set's faces are told apart: sections 4.2 and 4.3."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tracking.engine.recognition.report import STRANGER, RecognitionReport
from tracking.engine.types import Floats, Ints


class Separation(NamedTuple):
    """Of one character's test faces from the strangers'."""

    average: float
    false_negative_rate: float


class Measures(NamedTuple):
    accuracy: float | None
    """None if the test set has no character's face."""
    separations: dict[int, Separation]
    """By character id, for those with test faces. Empty if the test set has no stranger."""


class Measurement(NamedTuple):
    before: Measures
    """With no classifier yet, a face counts as its nearest character's."""
    after: Measures | None
    accuracy_by_epoch: list[float | None]


def separation(own: Floats, others: Floats) -> Separation:
    """From the distances of equations 8 and 9."""
    return Separation(float(others.mean() - own.mean()), float((own > others.min()).mean()))


def accuracy(guesses: Ints, truth: Ints) -> float | None:
    """As in section 4.2, strangers are left out: the classifier has no answer for them."""
    known = truth != STRANGER
    return float((guesses == truth)[known].mean()) if known.any() else None


def measures(characters: Ints, distances: Floats, guesses: Ints | None, truth: Ints) -> Measures:
    strangers = truth == STRANGER
    return Measures(
        accuracy(characters[distances.argmin(1)] if guesses is None else guesses, truth),
        {
            who: separation(column[truth == who], column[strangers])
            for who, column in zip(characters.tolist(), distances.T, strict=True)
            if strangers.any() and who in truth
        },
    )


def measure(report: RecognitionReport, labels: Mapping[int, int]) -> Measurement:
    """`labels` gives rows of the report a character's id, or STRANGER.

    A character that the run did not look for is a stranger to it.
    """
    rows, truth = np.array(list(labels), np.int64), np.array(list(labels.values()), np.int64)
    truth = np.where(np.isin(truth, report.characters), truth, STRANGER)
    guesses, after = report.guesses[:, rows], report.after
    return Measurement(
        measures(report.characters, report.before.distances[rows], None, truth),
        measures(report.characters, after.distances[rows], guesses[-1], truth) if after else None,
        [accuracy(epoch, truth) for epoch in guesses],
    )
