"""Noticing one person's pictures under two names."""

import numpy as np

from tracking.engine.task import Task


def doubles(task: Task) -> list[str]:
    """A note for each pair of characters with pictures this alike. Twins exist, so it is no error."""
    references = task.references
    names = [picture.name for pictures in task.cast.values() for picture in pictures]
    distances = np.sqrt((2 - 2 * references.faces @ references.faces.T).clip(0))
    limit = references.distances.same
    pairs = np.argwhere((distances < limit) & (references.owners[:, None] < references.owners)).tolist()
    notes: dict[tuple[int, int], str] = {}
    for one, other in sorted(pairs, key=lambda pair: distances[tuple(pair)]):
        notes.setdefault(
            (references.owners[one], references.owners[other]),
            f"{names[one]} and {names[other]} look like one person, but belong to two characters. "
            "If it is one person, remove the wrong picture and track again.",
        )
    return list(notes.values())
