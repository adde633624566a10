"""Who is on screen with whom in one timeline, in a form that answers quickly."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, intersect


@dataclass(frozen=True, eq=False)
class Presence:
    """The video cut at `edges` wherever someone comes or goes. `times` are those edges in seconds.

    `shown[c, n]` says that `characters[c]` is on screen from edge `n` to the next.
    """

    characters: list[int]
    edges: NDArray[np.int64]
    times: NDArray[np.float64]
    shown: NDArray[np.bool_]

    @classmethod
    def of(cls, lanes: Mapping[int, Sequence[Slot]], within: Sequence[Slot], clock: FrameClock) -> "Presence":
        kept = {key: slots for key, lane in lanes.items() if lane and (slots := intersect(lane, within))}
        edges = np.array(sorted({0, *(edge for lane in kept.values() for slot in lane for edge in slot)}))
        # Merged slots never touch, so a frame is inside one if it has passed an odd number of their edges.
        shown = [np.searchsorted(np.ravel(lane), edges, side="right") % 2 for lane in kept.values()]
        return cls(list(kept), edges, clock.edges[edges], np.array(shown, bool).reshape(-1, len(edges)))

    def shared_seconds(self) -> NDArray[np.float64]:
        """How long each two characters are on screen together. The diagonal is each one's screen time."""
        lengths = np.diff(self.times, append=self.times[-1])
        shared = [self.shown[:, own] @ lengths[own] for own in self.shown]
        return np.array(shared, float).reshape(len(shared), len(shared))

    def find(self, present: Collection[int], absent: Collection[int]) -> NDArray[np.intp]:
        """Where all of `present`, at least one, show and none of `absent`: pairs of indices into `edges`."""
        rows = dict(zip(self.characters, self.shown, strict=True))
        match = np.zeros(len(self.edges) + 1, bool)
        if all(character in rows for character in present):
            match[1:] = True
            for character in present:
                match[1:] &= rows[character]
            for character in rows.keys() & absent:
                match[1:] &= ~rows[character]
        return np.flatnonzero(match[1:] != match[:-1]).reshape(-1, 2)
