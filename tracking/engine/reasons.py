"""Why a slot has its name. Light enough for the web process to import."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine import arrays
from tracking.engine.box_tracks import BoxTracks

Link = Literal["face", "appearance", "context", "pointed"]
LINKS: tuple[Link, ...] = ("face", "appearance", "context", "pointed")
NONE = -1


class Step(NamedTuple):
    """A view of a track, and what ties it to the next step or, if it is the last, to the name."""

    frame: int
    box: list[float]
    """Shares of the picture."""
    link: Link


class Chain(NamedTuple):
    steps: list[Step]
    picture: int | None
    """The labelled picture that the last step matches, as a place among the character's, where known."""


@dataclass(frozen=True, eq=False)
class Reasons:
    """A row for each of `context`'s tracks. Other methods have none: they go by a face on the track."""

    table: arrays.Arrays = field(default_factory=dict)
    """`via`, the track that it took its name from, or NONE; `picture`, or NONE; `link`, a place in LINKS."""

    def chain(self, tracks: BoxTracks, character: int, frames: Slot) -> Chain:
        """From the track that is longest in those frames. Empty if the character has no box there."""
        own = tracks.character == character
        inside = own & (tracks.frame >= frames.start) & (tracks.frame < frames.end)
        if not inside.any():
            return Chain([], None)
        track = int(np.bincount(tracks.track[inside]).argmax())
        if not self.table:
            return Chain([_view(tracks, tracks.track == track, "face")], None)
        steps = []
        while True:
            steps.append(_view(tracks, tracks.track == track, LINKS[self.table["link"][track]]))
            if self.table["via"][track] == NONE:
                picture = int(self.table["picture"][track])
                return Chain(steps, None if picture == NONE else picture)
            track = int(self.table["via"][track])

    def save(self, path: Path) -> None:
        arrays.write(path, self.table)

    @classmethod
    def load(cls, path: Path) -> "Reasons":
        return cls(arrays.read(path))


def _view(tracks: BoxTracks, rows: np.ndarray, link: Link) -> Step:
    """The track's middle face where the face is the evidence, and otherwise its middle body."""
    faces, bodies = (np.flatnonzero(rows & ~np.isnan(part[:, 0])) for part in (tracks.face, tracks.body))
    by_face = len(faces) and (link in ("face", "pointed") or not len(bodies))
    boxes, row = (tracks.face, faces[len(faces) // 2]) if by_face else (tracks.body, bodies[len(bodies) // 2])
    return Step(int(tracks.frame[row]), boxes[row].tolist(), link)
