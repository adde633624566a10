"""How much each kind of evidence counts. `make bench ARGS=fit` fits these, and tests them held out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tracking.engine.models.choice import ModelChoice
from tracking.engine.models.table import DINOV2

# A round first guess at each weight, and the size of a step from it.
START = {
    "face": (5, 1.2), "torso": (1, 0.3), "figure": (1, 0.3), "body": (0.5, 0.25), "continuity": (1, 0.4),
    "neighbours": (2, 0.8), "face_doubt": (1, 0.4),
    "outright_figure": (4, 1.5), "outright_torso": (2, 1),
    "best_pair": (0.5, 0.15), "good_pairs": (0.5, 0.2), "mean_pair": (0.5, 0.2), "group_faces": (6, 2),
    "neutral_match": (0.1, 0.06), "together": (4, 1), "join_above": (1.5, 0.5), "real_above": (1, 0.5),
    "left_likeness": (0.5, 0.2), "left_faces": (2, 1.5), "left_together": (2, 0.8), "scene": (1, 0.25),
    "company": (0.4, 0.2), "realness": (1, 0.2), "unmatched_face": (2, 0.6), "shown_face": (2, 1),
    "limb": (1, 0.5), "alone": (0.5, 0.4), "faint_in_company": (1.5, 0.5), "faint_above": (-1, 0.5),
    "name_above": (0.5, 0.5), "gap": (3, 0.7), "reach": (1, 0.3),
    "portable_face": (0.7, 0.15), "portable_figure": (0.7, 0.25), "portable_body": (1.5, 0.5),
}  # fmt: skip


@dataclass(frozen=True)
class Weights:
    # Whether two tracks show one person: how much more alike they are than the others nearby.
    face: float = 5.71
    torso: float = 0.96
    figure: float = 0.88
    body: float = 0.77
    continuity: float = 0.68
    """One starts where the other ends."""
    neighbours: float = 1.31
    """Their nearest neighbours are alike, which bridges a close-up and a wide shot."""
    face_doubt: float = 0.95
    """Taken off for two good faces, so that unlike ones count against."""
    # And how alike they are outright, or any third person would pass for the nearer of two.
    outright_figure: float = 5.57
    outright_torso: float = 2.07

    # Whether two groups of tracks do.
    best_pair: float = 0.68
    good_pairs: float = 0.37
    mean_pair: float = 0.78
    group_faces: float = 5.12
    neutral_match: float = 0.14
    """The face match that counts neither for nor against."""
    together: float = 4.08
    """Taken off for being on screen at once."""
    join_above: float = 1.47
    real_above: float = 0.99
    """Tracks less surely a person than this join no group, and are left over."""

    # Whether a group that is left over is a character.
    left_likeness: float = 0.76
    left_faces: float = 1.85
    left_together: float = 2.13
    scene: float = 0.75
    company: float = 0.31
    realness: float = 1.11
    unmatched_face: float = 1.83
    shown_face: float = 2.96
    limb: float = 1.61
    alone: float = 0.88
    faint_in_company: float = 2.11
    faint_above: float = -1.24
    name_above: float = 0.35

    # In seconds: the longest gap that is filled inside a shot, and between a track and a cut.
    gap: float = 2.89
    reach: float = 1.01

    # Factors for the portable models: DINOv2 in FaceNet's place, and colours in OSNet's.
    portable_face: float = 0.64
    portable_figure: float = 0.74
    portable_body: float = 1.73

    def moved(self, steps: Iterable[float]) -> "Weights":
        """By so many of each weight's steps in START. Only thresholds can fall below zero."""
        values = {
            name: float(getattr(self, name) + step * size)
            for (name, (_, size)), step in zip(START.items(), steps, strict=True)
        }
        return Weights(
            **{name: one if name.endswith("above") else max(one, 0) for name, one in values.items()}
        )

    def for_models(self, choice: ModelChoice) -> "Weights":
        face = self.portable_face if choice.face_embedder == DINOV2.name else 1
        figure, body = (
            (self.portable_figure, self.portable_body) if choice.appearance == DINOV2.name else (1, 1)
        )
        return replace(
            self,
            face=self.face * face,
            group_faces=self.group_faces * face,
            left_faces=self.left_faces * face,
            figure=self.figure * figure,
            outright_figure=self.outright_figure * figure,
            body=self.body * body,
        )


WEIGHTS = Weights()
