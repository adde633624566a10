"""All that naming reads. A run keeps it, so that answers need no video, model or cache."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from annotations.timeline.clock import FrameClock
from tracking.engine import arrays
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.models.table import Distances
from tracking.engine.references import References


@dataclass(frozen=True)
class Basis:
    analysis: Analysis
    cast: Sequence[int]
    references: References
    pinned: Mapping[int, int]
    """Tracks, and their places in the cast."""

    def table(self) -> arrays.Arrays:
        analysis, references = self.analysis, self.references
        return {
            "video.cuts": analysis.cuts,
            "video.samples": analysis.samples,
            **arrays.prefixed("sightings", analysis.sightings),
            **arrays.prefixed("tracks", analysis.tracks),
            "references.owners": references.owners,
            "references.faces": references.faces,
            "references.qualities": references.qualities,
            "cast": np.array(self.cast),
            "pinned": np.array(list(self.pinned.items()), np.int64),
        }

    @classmethod
    def read(cls, table: arrays.Arrays, clock: FrameClock, distances: Distances) -> "Basis":
        references = References(**arrays.under("references", table), distances=distances)
        return cls(
            Analysis.of(clock, [table]), table["cast"].tolist(), references, dict(table["pinned"].tolist())
        )

    def renamed(self, current: Callable[[int], int]) -> "Basis":
        """Characters who get the same id become one."""
        cast = list(dict.fromkeys(map(current, self.cast)))
        places = np.array([cast.index(current(who)) for who in self.cast])
        references = replace(self.references, owners=places[self.references.owners])
        pinned = {track: int(places[place]) for track, place in self.pinned.items()}
        return Basis(self.analysis, cast, _by_owner(references), pinned)


def _by_owner(references: References) -> References:
    order = np.argsort(references.owners, kind="stable")
    return References(
        references.owners[order], references.faces[order], references.qualities[order], references.distances
    )
