"""The faces that are known to be a character's."""

from dataclasses import dataclass

import numpy as np

from tracking.engine import heads
from tracking.engine.models.table import Distances, model_named
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import redetect
from tracking.engine.types import Cast, Floats, Ints

LEAST_QUALITY = 0.5  # the user chose the picture, and it may be all there is


@dataclass(frozen=True)
class References:
    owners: Ints
    """Each face's character, as a place in the cast."""
    faces: Floats
    qualities: Floats
    distances: Distances
    """What distances mean to the model that embedded them."""

    @classmethod
    def of(cls, toolkit: Toolkit, cast: Cast) -> "References":
        owners, patches, qualities = [], [], []
        for place, pictures in enumerate(cast.values()):
            for picture in pictures:
                owners.append(place)
                if found := redetect(toolkit.face_detector(), picture):
                    patches.append(heads.upright(picture.image, found.boxes[0], found.landmarks[0]))
                    qualities.append(
                        heads.quality(found.boxes[0], found.landmarks[0], float(found.scores[0]))
                    )
                else:
                    patches.append(heads.upright(picture.image, np.array(picture.box), None))
                    qualities.append(0)
        embeddings = heads.embed(toolkit.face_embedder(), patches)
        distances = model_named(toolkit.choice.face_embedder).distances
        return cls(
            np.array(owners), embeddings, np.array(qualities, np.float32).clip(LEAST_QUALITY), distances
        )

    @property
    def characters(self) -> int:
        return int(self.owners.max()) + 1

    def plus(self, character: int, face: Floats, quality: float) -> "References":
        return References(
            np.append(self.owners, character),
            np.vstack([self.faces, face]),
            np.append(self.qualities, np.float32(quality)),
            self.distances,
        )
