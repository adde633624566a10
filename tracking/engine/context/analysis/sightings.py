"""The people in a sampled frame: each a body, with its face if one shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tracking.engine import boxes
from tracking.engine.assignment import best_pairs
from tracking.engine.models.detectors import Detections, Detector
from tracking.engine.models.table import model_named
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.types import Floats, Image

FACE_SIDE, PERSON_SIDE = 640, 448
FAINT_PERSON, FAINT_FACE, CLEAR_FACE = 0.1, 0.3, 0.7


@dataclass
class Sighting:
    """In the pixels of `image`. A score of 0 means that the detector did not see that part."""

    image: Image
    body: Floats
    body_score: float
    face: Floats
    face_score: float
    landmarks: Floats
    hidden: float = 0
    """The share of the body's box that other people's boxes cover."""


class Spotter:
    def __init__(self, toolkit: Toolkit) -> None:
        self._faces = _calibrated(toolkit.face_detector(), toolkit.choice.face_detector)
        self._people = _calibrated(toolkit.person_detector(), toolkit.choice.person_detector)

    def __call__(self, images: Sequence[Image]) -> list[list[Sighting]]:
        for_faces = [_fit(image, FACE_SIDE) for image in images]
        for_people = [_fit(image, PERSON_SIDE) for image in for_faces]
        face_scale, person_scale = (
            images[0].shape[1] / small[0].shape[1] for small in (for_faces, for_people)
        )
        found = zip(
            images, self._people(for_people, FAINT_PERSON), self._faces(for_faces, FAINT_FACE), strict=True
        )
        return [
            _pair(image, people.moved(person_scale), faces.moved(face_scale))
            for image, people, faces in found
        ]


def _calibrated(detector: Detector, name: str) -> Detector:
    power = model_named(name).score_power

    def detect(images: Sequence[Image], threshold: float) -> list[Detections]:
        return [
            replace(found, scores=found.scores**power) for found in detector(images, threshold ** (1 / power))
        ]

    return detect


def _fit(image: Image, side: int) -> Image:
    """To the area of a 16:9 picture `side` wide, so that every shape costs the same."""
    height, width = image.shape[:2]
    scale = np.sqrt(side * side * 9 / 16 / (width * height))
    new_width = max(round(width * scale / 32), 1) * 32
    return boxes.resize(image, new_width, max(round(height * new_width / width), 1))


def _pair(image: Image, people: Detections, faces: Detections) -> list[Sighting]:
    fit = _head_fit(faces.boxes, people.boxes) * faces.scores[:, None] * (0.2 + people.scores)
    face_of = {person: face for face, person in best_pairs(fit, 0.02)}
    nothing = np.zeros((5, 2), np.float32)
    sightings: list[Sighting] = []
    kept: list[int] = []
    for person, (body, score) in enumerate(zip(people.boxes, people.scores.tolist(), strict=True)):
        face = face_of.get(person)
        has_own_face = face is not None and faces.scores[face] >= CLEAR_FACE
        if not has_own_face and _repeats(body, score, people.boxes[kept]):
            continue
        kept.append(person)
        if face is None:
            sightings.append(Sighting(image, body, score, np.zeros(4, np.float32), 0, nothing))
        else:
            parts = faces.boxes[face], float(faces.scores[face]), faces.landmarks[face]
            sightings.append(Sighting(image, body, score, *parts))
    for face in sorted(set(np.flatnonzero(faces.scores >= CLEAR_FACE).tolist()) - set(face_of.values())):
        box, size = faces.boxes[face], boxes.sizes(faces.boxes[face])
        body = boxes.clip(boxes.around(boxes.centres(box) + size * (0, 1.1), size * (2.8, 3.8)), image)
        sightings.append(Sighting(image, body, 0, box, float(faces.scores[face]), faces.landmarks[face]))
    if len(sightings) > 1:
        bodies = np.stack([sighting.body for sighting in sightings])
        for sighting, covered in zip(sightings, boxes.inside(bodies, bodies).sum(1) - 1, strict=True):
            sighting.hidden = min(float(covered), 1)
    return sightings


def _head_fit(faces: Floats, bodies: Floats) -> Floats:
    """From 0 to 1: whether each face sits where each body's head would be."""
    face_size, body_size = boxes.sizes(faces)[:, None], boxes.sizes(bodies)[None]
    drop = (faces[:, None, 1] - bodies[None, :, 1]) / face_size[..., 1]
    aside = abs(boxes.centres(faces)[:, None, 0] - boxes.centres(bodies)[None, :, 0]) / body_size[..., 0]
    held = boxes.inside(faces, bodies)
    return np.asarray((held > 0.5) * held * np.exp(-0.5 * (drop - 0.5).clip(0) ** 2 - 2 * aside**2))


def _repeats(body: Floats, score: float, others: Floats) -> bool:
    """Whether a faint box is only a part, or the sum, of people already found."""
    if not len(others) or score > 0.5:
        return False
    return bool(
        boxes.inside(body[None], others).max() > 0.85
        or boxes.overlap(body[None], others).max() > 0.55
        or (boxes.inside(others, body[None]) > 0.85).sum() > 1
    )
