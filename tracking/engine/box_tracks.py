"""Where a run saw people, to draw over the video. Light enough for the web process to import."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tracking.engine import arrays

NOBODY = -1


@dataclass(frozen=True, eq=False)
class BoxTracks:
    """Rows in order of track, then frame. A box moves evenly between a track's consecutive rows.

    Boxes are left, top, right and bottom as shares of the picture, and NaN where there is none.
    """

    track: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    frame: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    character: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    """An id, or NOBODY. It is the same throughout a track."""
    face: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 4), np.float32))
    body: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 4), np.float32))

    @classmethod
    def of(cls, rows: arrays.Arrays, step: int, size: ArrayLike = 1) -> "BoxTracks":
        """From rows in any order, whose boxes `size` divides into shares.

        A track ends where it changes character, leaps, or misses `step` frames.
        """
        if not len(rows.get("frame", ())):
            return cls()
        rows = arrays.take(rows, np.lexsort((rows["frame"], rows["track"])))
        ends = (np.diff(rows["track"]) != 0) | (np.diff(rows["character"]) != 0)
        absent = np.full((len(rows["frame"]), 4), np.nan)
        face, body = (np.divide(rows.get(name, absent), size, dtype=np.float32) for name in ("face", "body"))
        box = np.where(np.isnan(body), face, body)
        apart = ((box[1:, :2] > box[:-1, 2:]) | (box[1:, 2:] < box[:-1, :2])).any(1)
        ends |= apart | (np.diff(rows["frame"]) > step) | (np.diff(rows["frame"]) == 0)
        return cls(np.append(0, np.cumsum(ends)), rows["frame"], rows["character"], face, body)

    def __len__(self) -> int:
        return len(self.frame)

    def between(self, start: int, end: int) -> "BoxTracks":
        """The rows that it takes to draw those frames: theirs, and the nearest on either side."""
        goes_on = np.diff(self.track) == 0
        following, previous = self.frame.copy(), self.frame.copy()
        following[:-1][goes_on] = self.frame[1:][goes_on] - 1
        previous[1:][goes_on] = self.frame[:-1][goes_on] + 1
        return BoxTracks(**arrays.take(vars(self), (following >= start) & (previous < end)))

    def save(self, path: Path) -> None:
        arrays.write(path, vars(self))

    @classmethod
    def load(cls, path: Path) -> "BoxTracks":
        return cls(**arrays.read(path))
