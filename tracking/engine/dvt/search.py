"""Algorithm 1 of the DVT paper, for one person, a frame at a time."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tracking.engine import boxes
from tracking.engine.types import Floats

JUMP = 0.25  # the distance threshold: how far a face may move between two frames, in its own sizes


class Scene(Protocol):
    """What the algorithm can ask about the current frame."""

    def follow(self, box: Floats) -> Floats | None: ...

    def embed(self, box: Floats) -> Floats: ...

    def faces(self) -> tuple[Floats, Floats]:
        """Boxes and embeddings."""


@dataclass
class Search:
    queries: Floats
    """Everyone's. A face that is more like another's is not this person's."""
    place: int
    threshold: float
    skip: int
    box: Floats | None = None
    similarity: float = 0
    """At the last verification."""
    next_look: int = 0

    def step(self, frame: int, scene: Scene) -> Floats | None:
        """The person's face in this frame, if it is there."""
        if self.box is not None:
            moved = scene.follow(self.box)
            if moved is not None and not _jumped(self.box, moved):
                self.box = moved
                return moved
            doubted = self.box if moved is None else moved
            if self._verify(doubted[None], scene.embed(doubted)[None]):
                return self.box
        if frame >= self.next_look and not self._verify(*scene.faces()):
            self.next_look = frame + self.skip
        return self.box

    def start_at(self, box: Floats) -> None:
        self.box, self.similarity, self.next_look = box, 1, 0

    def _verify(self, candidates: Floats, embeddings: Floats) -> bool:
        cosines = embeddings @ self.queries.T
        similarities = np.where(cosines.argmax(1) == self.place, cosines[:, self.place], -1)
        self.similarity = float(similarities.max(initial=-1))
        self.box = candidates[similarities.argmax()] if self.similarity > self.threshold else None
        return self.box is not None


def _jumped(before: Floats, after: Floats) -> bool:
    return bool(
        np.linalg.norm(boxes.centres(after) - boxes.centres(before)) > JUMP * boxes.sizes(before).max()
    )
