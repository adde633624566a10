"""How a panel's opinions add up."""

from dataclasses import dataclass

import numpy as np

from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming.part import APPEARANCE, Naming
from tracking.engine.types import Floats

CLEAR_LEAD, SWING = 0.1, 0.3  # the lead in the vote that a new name needs, and how far it must have grown


@dataclass(frozen=True)
class Vote:
    named: np.ndarray
    """Opinions x tracks x characters."""
    says: Floats
    """They sum to 1."""

    @property
    def shares(self) -> Floats:
        """Tracks x characters, and then a column for nobody, which NOBODY indexes."""
        shares = np.tensordot(self.says, self.named, 1)
        return np.column_stack([shares, 1 - shares.sum(1)])


def swung(naming: Naming, before: Vote, after: Vote) -> Naming:
    """A copy, with new names for the tracks on which the vote has clearly turned."""
    tracks, best = np.arange(len(naming.names)), after.shares.argmax(1)
    old_lead, lead = (
        shares[tracks, best] - shares[tracks, naming.names] for shares in (before.shares, after.shares)
    )
    names = np.where(best == naming.characters, NOBODY, best)
    voted = Naming(names, after.shares[:, :-1], np.full(len(names), APPEARANCE))
    return naming.taking(voted, (lead > CLEAR_LEAD) & (lead - old_lead > SWING))
