"""Following people from one sample to the next, inside a shot."""

import math
from dataclasses import dataclass, field

import numpy as np

from tracking.engine import boxes
from tracking.engine.assignment import best_pairs
from tracking.engine.context.analysis.sightings import CLEAR_FACE, Sighting
from tracking.engine.models.embedders import unit
from tracking.engine.types import Floats

LONGEST_GAP = 3.0  # seconds
# A trail that slid from one person to another then spoils only a few seconds. Naming joins the pieces.
LONGEST_TRAIL = 6.0
LEAST_GAIN = 0.35
LEAST_EVIDENCE = 0.45  # summed scores; a trail with less is a flicker


@dataclass
class Trail:
    """A track in the making. It holds its pictures until it has been described."""

    started: float
    look: Floats
    seen: float = 0
    frames: list[int] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    figures: list[Floats] = field(default_factory=list)


class Linker:
    def __init__(self) -> None:
        self._open: list[Trail] = []

    def add(self, frame: int, now: float, sightings: list[Sighting], figures: Floats, looks: Floats) -> None:
        """`looks` are unit vectors to link by; `figures` are kept with the trail."""
        continued = _link(self._open, sightings, looks, now)
        for index, sighting in enumerate(sightings):
            if index not in continued:
                self._open.append(Trail(now, looks[index]))
            trail = continued.get(index) or self._open[-1]
            trail.seen, trail.look = now, unit(trail.look + looks[index])
            trail.frames.append(frame)
            trail.sightings.append(sighting)
            trail.figures.append(figures[index])

    def close(self, now: float = math.inf) -> list[Trail]:
        """Takes out the trails that can't go on at that time; by default, all of them."""
        ended: list[Trail] = []
        going: list[Trail] = []
        for trail in self._open:
            is_over = now - trail.seen > LONGEST_GAP or now - trail.started > LONGEST_TRAIL
            (ended if is_over else going).append(trail)
        self._open = going
        return [trail for trail in ended if sum(map(_evidence, trail.sightings)) > LEAST_EVIDENCE]


def _evidence(sighting: Sighting) -> float:
    return max(sighting.body_score, sighting.face_score if sighting.face_score >= CLEAR_FACE else 0)


def _link(trails: list[Trail], sightings: list[Sighting], looks: Floats, now: float) -> dict[int, Trail]:
    """The trail that each sighting continues, if any."""
    if not trails or not sightings:
        return {}
    old, new = [trail.sightings[-1] for trail in trails], sightings
    old_bodies, new_bodies = (np.stack([one.body for one in side]) for side in (old, new))
    old_faces, new_faces = (np.stack([one.face for one in side]) for side in (old, new))
    old_clear, new_clear = ([one.face_score >= CLEAR_FACE for one in side] for side in (old, new))
    both_faces = np.outer(old_clear, new_clear)
    place = np.maximum(boxes.overlap(old_bodies, new_bodies), 0.6 * _nearness(old_bodies, new_bodies))
    place = np.where(both_faces, (place + 2 * _nearness(old_faces, new_faces)) / 3, place)
    likeness = np.stack([trail.look for trail in trails]) @ looks.T
    gaps = now - np.array([trail.seen for trail in trails])[:, None]
    gains = place + 2 * (likeness - 0.75) - 0.1 * gaps
    return {new: trails[old] for old, new in best_pairs(np.where(place > 0.1, gains, 0), LEAST_GAIN)}


def _nearness(first: Floats, second: Floats) -> Floats:
    """1 for the same box, falling off with distance and change of size. Works without overlap."""
    old, new = (np.sqrt(boxes.areas(side)) + 1 for side in (first, second))
    distance = np.linalg.norm(boxes.centres(first)[:, None] - boxes.centres(second), axis=2)
    return np.asarray(
        np.exp(-((2 * distance / (old[:, None] + new)) ** 2) / 2 - np.log(old[:, None] / new) ** 2 * 2)
    )
