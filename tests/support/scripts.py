"""Scripted analyses: each shot lasts two seconds, and each person is a set of random vectors."""

import numpy as np

from tests.support.slots import steady_clock
from tracking.engine import arrays
from tracking.engine.context.analysis.result import VECTORS, Analysis
from tracking.engine.models.embedders import unit
from tracking.engine.models.table import Distances
from tracking.engine.references import References

SHOT, STEP = 48, 6


def look(person, part, view):
    """Cosines are about 0.85 for one person; for two, 0.1 between faces and 0.45 for the rest."""
    own, noise, common = (
        np.random.default_rng([VECTORS.index(part), *seed]).normal(size=128)
        for seed in ([ord(person)], [0, view], [1])
    )
    return unit(own + 0.5 * noise + (0.35 if part == "face" else 1) * common).astype(np.float32)


def analysed(script, frames=range(0, SHOT, STEP), narrow=False):
    """Shots are words. A capital shows its face, a small letter is them from behind, and a dot is nobody."""
    sightings, tracks = [], []
    for shot, people in enumerate(script.split()):
        for place, letter in enumerate(people.strip(".")):
            left, shows, count = (0 if narrow else 0.1) + 0.4 * place, letter.isupper(), len(frames)
            sightings.append(
                {
                    "frame": shot * SHOT + np.array(frames),
                    "body": np.tile(np.float32([left, 0.1, left + (0.2 if narrow else 0.3), 1]), (count, 1)),
                    "face": np.tile(np.float32([left + 0.1, 0.1, left + 0.2, 0.3]) * shows, (count, 1)),
                    "body_score": np.full(count, 0.9, np.float32),
                    "face_score": np.full(count, 0.9 * shows, np.float32),
                }
            )
            row = {part: look(letter.upper(), part, len(tracks))[None] for part in VECTORS}
            row["face"] *= shows
            tracks.append({**row, "length": np.array([count]), "quality": np.float32([0.8 * shows])})
    end = len(script.split()) * SHOT
    cuts, samples = np.arange(SHOT, end, SHOT), np.arange(0, end, STEP)
    return Analysis(steady_clock(end, 24), cuts, samples, arrays.join(sightings), arrays.join(tracks))


def pictures_of(cast):
    faces = np.stack([look(person, "face", 10_000 + place) for place, person in enumerate(cast)])
    return References(np.arange(len(cast)), faces, np.full(len(cast), 0.8, np.float32), Distances())
