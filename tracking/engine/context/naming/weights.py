"""How much each kind of evidence counts. `make bench ARGS=fit` fits these, and tests them held out."""

from dataclasses import dataclass, replace

from tracking.engine.models.choice import ModelChoice
from tracking.engine.models.table import DINOV2


@dataclass(frozen=True)
class Weights:
    # Whether two tracks show one person: how much more alike they are than the others nearby.
    face: float = 5.94
    torso: float = 0.92
    figure: float = 0.81
    body: float = 0.8
    continuity: float = 1.12
    """One starts where the other ends."""
    neighbours: float = 0.97
    """Their nearest neighbours are alike, which bridges a close-up and a wide shot."""
    face_doubt: float = 0.97
    """Taken off for two good faces, so that unlike ones count against."""
    # And how alike they are outright, or any third person would pass for the nearer of two.
    outright_figure: float = 6.28
    outright_torso: float = 2.61

    # Whether two groups of tracks do.
    best_pair: float = 0.67
    good_pairs: float = 0.4
    mean_pair: float = 0.65
    group_faces: float = 7.92
    neutral_match: float = 0.11
    """The face match that counts neither for nor against."""
    together: float = 3.82
    """Taken off for being on screen at once."""
    join_above: float = 1.54
    real_above: float = 1.01
    """Tracks less surely a person than this join no group, and are left over."""

    # Whether a group that is left over is a character.
    left_likeness: float = 0.78
    left_faces: float = 2.64
    left_together: float = 2.0
    scene: float = 0.73
    company: float = 0.25
    realness: float = 1.06
    unmatched_face: float = 1.88
    shown_face: float = 2.14
    limb: float = 1.31
    alone: float = 0.79
    faint_in_company: float = 2.0
    faint_above: float = -1.03
    name_above: float = 0.59

    # In seconds: the longest gap that is filled inside a shot, and between a track and a cut.
    gap: float = 3.1
    reach: float = 1.12

    # Factors for the portable models: DINOv2 in FaceNet's place, and colours in OSNet's.
    portable_face: float = 0.65
    portable_figure: float = 0.79
    portable_body: float = 1.97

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
