"""What a window's panel thinks, once it has heard some claims and hints."""

import json
from dataclasses import dataclass, field

import numpy as np

from tracking.engine import arrays
from tracking.engine.arrays import Arrays
from tracking.engine.context.naming.part import Constraints, Naming
from tracking.engine.context.review.claims import Claim, Hint
from tracking.engine.context.review.namers import NewFaces
from tracking.engine.context.review.voting import Vote
from tracking.engine.types import Floats, Ints

History = tuple[tuple[Claim | Hint, NewFaces], ...]
"""What was heard, and the faces that had been added by then."""


@dataclass(frozen=True)
class Opinion:
    seed: int
    names: Ints
    constraints: Constraints = field(default_factory=Constraints)
    say: float = 1
    heeded: frozenset[int] = frozenset()
    """The claims that it went against, as places among its sitting's."""


@dataclass(frozen=True)
class Sitting:
    history: History
    shown: Naming
    """The naming that the user sees."""
    own_face: Floats
    """How well each track's face matches the name that it is shown with."""
    opinions: list[Opinion] = field(default_factory=list)
    """None until the panel is convened."""

    @property
    def claims(self) -> list[Claim]:
        return [heard for heard, _ in self.history if not isinstance(heard, Hint)]

    @property
    def faces(self) -> NewFaces:
        return self.history[-1][1] if self.history else ()

    @property
    def found(self) -> frozenset[int]:
        """Those with a new face who are shown here. The others are absent, or they would take strangers."""
        return frozenset(place for place, _ in self.faces if place in self.shown.names)

    def vote(self, characters: int) -> Vote:
        """With no panel, the shown naming has the only say."""
        names = np.stack([opinion.names for opinion in self.opinions] or [self.shown.names])
        says = np.array([opinion.say for opinion in self.opinions] or [1], np.float32)
        return Vote(names[..., None] == np.arange(characters), says / says.sum())

    def table(self) -> Arrays:
        minds = [
            [one.say, sorted(one.heeded), *(sorted(own) for own in one.constraints)] for one in self.opinions
        ]
        return {
            **arrays.prefixed("shown", vars(self.shown)),
            "own_face": self.own_face,
            "names": np.array([opinion.names for opinion in self.opinions], np.int16),
            "minds": np.array(json.dumps(minds).encode()),
        }

    @classmethod
    def read(cls, table: Arrays, history: History) -> "Sitting":
        opinions = []
        for seed, (say, heeded, *pairs) in enumerate(json.loads(table["minds"].item())):
            constraints = Constraints(*(frozenset(map(tuple, own)) for own in pairs))
            opinions.append(Opinion(seed, table["names"][seed], constraints, say, frozenset(heeded)))
        return cls(history, Naming(**arrays.under("shown", table)), table["own_face"], opinions)
