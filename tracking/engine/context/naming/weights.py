"""How much each kind of evidence counts. `make bench ARGS=fit` fits these, and tests them held out."""

from dataclasses import dataclass, replace

from tracking.engine.models.choice import ModelChoice
from tracking.engine.models.table import DINOV2


@dataclass(frozen=True)
class Weights:
    # Whether two tracks show one person: how much more alike they are than the others nearby.
    face: float = 6.12
    torso: float = 0.96
    figure: float = 1.08
    body: float = 0.64
    continuity: float = 1.28
    """One starts where the other ends."""
    neighbours: float = 1.4
    """Their nearest neighbours are alike, which bridges a close-up and a wide shot."""
    face_doubt: float = 1.05
    """Taken off for two good faces, so that unlike ones count against."""
    # And how alike they are outright, or any third person would pass for the nearer of two.
    outright_figure: float = 4.91
    outright_torso: float = 1.81

    # Whether two groups of tracks do.
    best_pair: float = 0.77
    good_pairs: float = 0.43
    mean_pair: float = 0.66
    group_faces: float = 4.68
    neutral_match: float = 0.11
    """The face match that counts neither for nor against."""
    together: float = 3.73
    """Taken off for being on screen at once."""
    join_above: float = 1.62
    real_above: float = 1.03
    """Tracks less surely a person than this join no group, and are left over."""

    # Whether a group that is left over is a character.
    left_likeness: float = 0.67
    left_faces: float = 1.43
    left_together: float = 2.07
    scene: float = 0.7
    company: float = 0.38
    realness: float = 1.1
    unmatched_face: float = 1.43
    shown_face: float = 2.98
    limb: float = 1.76
    alone: float = 0.64
    faint_in_company: float = 1.93
    faint_above: float = -1.16
    name_above: float = 0.65

    # In seconds: the longest gap that is filled inside a shot, and between a track and a cut.
    gap: float = 3.59
    reach: float = 1.29

    # Factors for the portable models: DINOv2 in FaceNet's place, and colours in OSNet's.
    portable_face: float = 0.57
    portable_figure: float = 0.85
    portable_body: float = 1.64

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
