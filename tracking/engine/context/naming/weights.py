"""How much each kind of evidence counts. All but the last group add up to log-odds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # Whether two tracks show one person.
    face: float = 10.0
    face_doubt: float = 1.0
    """Taken off for two good faces, so that unlike ones count against."""
    torso: float = 2.0
    figure: float = 2.5
    body: float = 1.0
    continuity: float = 2.0

    # Whether two groups of tracks do.
    best_pair: float = 0.4
    mean_pair: float = 0.5
    pooled_face: float = 4.0
    pooled_doubt: float = 0.5
    together: float = 3.0
    """Taken off for being on screen at once."""
    join_above: float = 1.0
    anchor_above: float = 1.0
    """Asked in addition before a character is first found, so that an absent one stays absent."""

    # Whether a group that is left over is a character.
    likeness: float = 1.0
    scene: float = 0.7
    company: float = 0.3
    realness: float = 0.6
    unmatched_face: float = 1.5
    name_above: float = -0.5

    # In seconds: the longest gap that is filled inside a shot, and between a track and a cut.
    gap: float = 3.0
    reach: float = 1.5


WEIGHTS = Weights()
