"""A film, settings and a report that are small enough for tests of the recognition pages and routes."""

import numpy as np

from tests.support.videos import encode
from tests.web_helpers import admiral_photo, pilot_photo
from tracking.engine.recognition.report import STRANGER, THUMBNAIL, UNSURE, Epoch, RecognitionReport, View

BRIEF_TRAINING = {"epochs": 2, "triplet_epochs": 2, "steps": 2, "batch_size": 2, "unlabelled_ratio": 2}


def two_faces_film(path):
    """Twenty frames each of the admiral, the pilot and the admiral, who drift right by a pixel a frame."""
    shots = (admiral_photo(), pilot_photo(), admiral_photo())
    return encode(path, np.array([np.roll(photo, step - 10, 1) for photo in shots for step in range(20)]))


def small_report(ada, ben):
    """Five faces, one in each of frames 0 to 4: Ada, Ada, Ben and two strangers."""

    def view(distances, labels):
        positions = np.array([[0, 0], [0.1, 0], [1, 0], [0, 1], [1, 1]], np.float32)
        return View(positions, np.array(distances, np.float32), np.array(labels), 0.875)

    return RecognitionReport(
        characters=np.array([ada, ben]),
        frames=np.arange(5),
        boxes=np.tile(np.array([10, 10, 50, 50], np.float32), (5, 1)),
        thumbnails=np.tile(
            np.arange(0, 250, 50, dtype=np.uint8)[:, None, None, None], (THUMBNAIL, THUMBNAIL, 3)
        ),
        before=view(
            [[0.5, 1.5], [1.25, 1.0], [1.5, 0.5], [1.0, 1.25], [1.5, 1.75]],
            [ada, UNSURE, ben, UNSURE, STRANGER],
        ),
        after=view(
            [[0.25, 1.5], [0.75, 1.5], [1.5, 0.25], [1.5, 1.5], [2.0, 2.0]],
            [ada, ada, ben, STRANGER, STRANGER],
        ),
        epochs=[Epoch(1, 1, 0.5), Epoch(2, 2, 0.25)],
        guesses=np.array([[ben, ben, ben, ada, ada], [ada, ada, ben, ada, ada]]),
    )
