"""Comparing sets of embedded faces. Light enough for the web process to import."""

from collections.abc import Mapping

import numpy as np

from tracking.engine.models.table import Distances
from tracking.engine.types import Floats

PICTURES = 5
GOOD_ENOUGH = 0.6  # the share of a group's best quality that a picture needs
LIKELY = 0.33  # the match from which a group is suggested to be a character
CLEAR_LEAD = 0.1  # by which one match must beat another to count


def face_weights(qualities: Floats) -> Floats:
    """Poor faces all look alike, so they get little say."""
    return qualities**3


def matches(faces: Floats, others: Floats, distances: Distances) -> Floats:
    """For each pair: 1 for the same face, and 0 for faces as alike as two people's usually are.

    A row may be the mean of several faces. Its match is then the mean of theirs.
    """
    usual = 1 - distances.usual**2 / 2
    return np.asarray((faces @ others.T - usual) / (1 - usual))


def choose_pictures(faces: Floats, qualities: Floats) -> list[int]:
    """A few rows of one person's faces: the best, then each time a good one that is unlike those before.

    The least typical are left out, since a stray face of someone else would be the most varied of all.
    """
    typical = faces @ (face_weights(qualities) @ faces)
    fit = typical >= np.quantile(typical, 0.3, method="lower")
    fit &= qualities >= GOOD_ENOUGH * qualities[fit].max()
    rows = np.flatnonzero(fit)
    chosen = [int(rows[(qualities * typical)[rows].argmax()])]
    while len(chosen) < PICTURES and len(rows := rows[rows != chosen[-1]]):
        novelty = 1 - (faces[rows] @ faces[chosen].T).max(1)
        chosen.append(int(rows[(novelty * qualities[rows]).argmax()]))
    return chosen


def suggest(faces: Floats, qualities: Floats, cast: Mapping[int, Floats], distances: Distances) -> int | None:
    """The character whom a group's faces clearly show, if there is one."""
    mean = np.average(faces, 0, face_weights(qualities))
    scores = {who: float(matches(own, mean, distances).max()) for who, own in cast.items()}
    first, second, *_ = sorted([*scores.values(), -np.inf, -np.inf], reverse=True)
    return max(scores, key=scores.__getitem__) if first >= max(LIKELY, second + CLEAR_LEAD) else None


def lookalikes(faces: Floats, owners: list[int], distances: Distances) -> list[int | None]:
    """For each picture, another character whom it resembles more than it does its own.

    A character's only picture has none to be compared with, and so must be almost surely of that other.
    """
    table, who = matches(faces, faces, distances), np.array(owners)
    np.fill_diagonal(table, -np.inf)
    same = who[:, None] == who
    own, rivals = np.where(same, table, -np.inf).max(1), np.where(same, -np.inf, table)
    sure = 1 - (distances.same / distances.usual) ** 2
    needed = np.where(np.isfinite(own), np.maximum(own + CLEAR_LEAD, LIKELY), sure)
    return [
        owners[row.argmax()] if row.max() > least else None for row, least in zip(rivals, needed, strict=True)
    ]
