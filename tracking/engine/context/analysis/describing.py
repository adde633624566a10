"""From a finished trail to a few vectors, made from its best views."""

from collections.abc import Sequence

import numpy as np

from tracking.engine import boxes, heads
from tracking.engine.arrays import Arrays
from tracking.engine.context.analysis import colours
from tracking.engine.context.analysis.linking import Trail
from tracking.engine.context.analysis.sightings import Sighting
from tracking.engine.models.embedders import unit
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.types import Floats, Image

FACE_VIEWS = 3
VIEW_SPACING = 2  # samples; neighbours would say the same thing twice


class Describer:
    def __init__(self, toolkit: Toolkit) -> None:
        self._faces, self._general = toolkit.face_embedder(), toolkit.general_embedder()
        self._bodies = toolkit.body_embedder()

    def looks(self, sightings: Sequence[Sighting]) -> tuple[Floats, Floats]:
        """What is cheap enough for every sighting: each one's figure, and a vector to link it by."""
        crops = [boxes.cut_out(one.image, one.body, 128, 256) for one in sightings]
        shades = np.stack([colours.figure_colours(crop) for crop in crops])
        figures = self._bodies(crops) if self._bodies else shades
        return figures, unit(np.hstack([figures, shades]))

    def describe(self, trail: Trail) -> Arrays:
        """One row of the analysis's track columns. A track with no usable face has no face columns."""
        seen = trail.sightings
        weights = np.array([max(one.body_score, 0.2) * (1 - 0.6 * one.hidden) for one in seen], np.float32)
        torso = np.tensordot(weights, np.stack([colours.torso_counts(one) for one in seen]), 1)
        row = {
            "figure": unit(weights @ np.stack(trail.figures)),
            "torso": colours.torso_colours(torso),
            "body": self._general([self._upper_body(seen[int(weights.argmax())])])[0],
        }
        qualities = np.array(
            [heads.quality(one.face, one.landmarks, one.face_score) for one in seen], np.float32
        )
        if views := _best_views(qualities):
            patches = [
                heads.upright(seen[view].image, seen[view].face, seen[view].landmarks) for view in views
            ]
            row["face"] = unit(qualities[views] @ heads.embed(self._faces, patches))
            row["quality"] = qualities[views[0]]
        return row

    def _upper_body(self, sighting: Sighting) -> Image:
        left, top, right, bottom = sighting.body
        box = np.array([left, top, right, min(bottom, top + 1.4 * (right - left))])
        return boxes.cut_out(sighting.image, box, *self._general.SIZE)


def _best_views(qualities: Floats) -> list[int]:
    views: list[int] = []
    for view in np.argsort(-qualities, kind="stable").tolist():
        if qualities[view] > 0.4 * qualities.max() and all(
            abs(view - other) >= VIEW_SPACING for other in views
        ):
            views.append(view)
    return views[:FACE_VIEWS]
