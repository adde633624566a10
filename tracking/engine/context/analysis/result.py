"""What analysis knows of a video. It knows nothing of the cast."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotations.timeline.clock import FrameClock
from tracking.engine import arrays
from tracking.engine.arrays import Arrays
from tracking.engine.types import Floats, Ints

VECTORS = ("face", "figure", "torso", "body")


@dataclass(frozen=True, eq=False)
class Analysis:
    clock: FrameClock
    cuts: Ints
    """The first frame of each shot but the first."""
    samples: Ints
    """The frames that the detectors saw."""
    sightings: Arrays
    """`frame`, `body`, `body_score`, `face` and `face_score`, by track. Boxes are shares of the picture."""
    tracks: Arrays
    """`length` in sightings, face `quality`, and VECTORS: unit vectors, or zero where a track lacks one."""

    @classmethod
    def of(cls, clock: FrameClock, parts: list[Arrays]) -> "Analysis":
        def table(prefix: str) -> Arrays:
            return arrays.join([arrays.under(prefix, part) for part in parts])

        whole = table("video")
        return cls(clock, whole["cuts"], whole["samples"], table("sightings"), table("tracks"))

    def __len__(self) -> int:
        return len(self.tracks.get("length", ()))

    @cached_property
    def bounds(self) -> Ints:
        """Track `n` has the sightings from `bounds[n]` up to `bounds[n + 1]`."""
        return np.concatenate([[0], np.cumsum(self.tracks["length"])])

    @cached_property
    def owners(self) -> Ints:
        """Each sighting's track."""
        return np.repeat(np.arange(len(self)), self.tracks["length"])

    @cached_property
    def first(self) -> Ints:
        return np.asarray(self.sightings["frame"][self.bounds[:-1]])

    @cached_property
    def last(self) -> Ints:
        return np.asarray(self.sightings["frame"][self.bounds[1:] - 1])

    @cached_property
    def shots(self) -> Ints:
        return np.searchsorted(self.cuts, self.first, "right")

    @cached_property
    def shot_edges(self) -> Ints:
        return np.concatenate([[0], self.cuts, [self.clock.frames]])

    @cached_property
    def means(self) -> dict[str, Floats]:
        """The sightings' boxes and scores, averaged over each track."""
        lengths = self.tracks["length"].astype(np.float32)
        names = ("body", "body_score", "face", "face_score")
        sums = {name: np.add.reduceat(self.sightings[name], self.bounds[:-1]) for name in names}
        return {name: np.asarray(total.T / lengths, np.float32).T for name, total in sums.items()}
