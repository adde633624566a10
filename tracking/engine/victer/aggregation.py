"""Joining recognised faces to person tracks: Algorithms 1 and 2."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from tracking.engine import arrays, boxes
from tracking.engine.arrays import Arrays
from tracking.engine.box_tracks import NOBODY
from tracking.engine.recognition.report import STRANGER
from tracking.engine.types import Floats, Ints

LONGEST_CHALLENGE = 4  # the paper's l_max
FACE_INSIDE_PERSON = 0.8
NO_BOX = np.full(4, np.nan, np.float32)

_ROW = np.dtype([("character", "i8"), ("track", "i8"), ("frame", "i8"), ("face", "f4", 4), ("body", "f4", 4)])


@dataclass
class Stretch:
    """One "Face" entry of the paper's Figure 3: y, fr, y_new and fr_new."""

    label: int | None = None
    frames: list[int] = field(default_factory=list)
    challenger: int | None = None
    challenged_frames: list[int] = field(default_factory=list)


def owners(face_boxes: Floats, person_boxes: Floats) -> list[int | None]:
    """Line 2: for each face, the person that holds most of it. A person takes one face."""
    shares = boxes.inside(face_boxes, person_boxes)
    result: list[int | None] = []
    for row in shares:
        best = int(row.argmax()) if len(row) and row.max() >= FACE_INSIDE_PERSON else None
        if best is not None:
            shares[:, best] = 0
        result.append(best)
    return result


def observe(track: list[Stretch], frame: int, label: int | None) -> None:
    """Algorithm 1 for one track in one frame. `label` is None when no face was recognised on it."""
    if not track:
        track.append(Stretch())
    current = track[-1]
    if current.label is None:
        current.label = label
    if label is None:
        (current.frames if current.challenger is None else current.challenged_frames).append(frame)
    elif label == current.label:
        current.frames += [*current.challenged_frames, frame]
        current.challenger, current.challenged_frames = None, []
    elif label == current.challenger:
        current.challenged_frames.append(frame)
        if len(current.challenged_frames) > LONGEST_CHALLENGE:
            track.append(Stretch(label, list(current.challenged_frames)))
    else:
        current.frames += current.challenged_frames
        current.challenger, current.challenged_frames = label, [frame]


def appearing_frames(track: list[Stretch]) -> dict[int, list[int]]:
    """Algorithm 2 for one track."""
    frames: dict[int, list[int]] = defaultdict(list)
    for stretch in track:
        if stretch.label is not None and stretch.label != STRANGER:
            frames[stretch.label] += stretch.frames
    return frames


class Aggregator:
    """Takes each analysed frame's faces and tracked people, in order."""

    def __init__(self) -> None:
        self._tracks: dict[int, list[Stretch]] = defaultdict(list)
        # Packed, since a film's rows would take ten times the memory as Python's objects.
        self._rows = bytearray()

    def add(
        self, frame: int, face_boxes: Floats, labels: Ints, person_boxes: Floats, track_ids: Ints
    ) -> None:
        label_of, face_of, rows = {}, {}, []
        for label, box, owner in zip(
            labels.tolist(), face_boxes, owners(face_boxes, person_boxes), strict=True
        ):
            if owner is not None:
                label_of[owner], face_of[owner] = label, box
            elif label != STRANGER:
                # A recognised face counts even without a person.
                rows.append((label, -1 - label, frame, box, NO_BOX))
        for person, track_id in enumerate(track_ids.tolist()):
            observe(self._tracks[track_id], frame, label_of.get(person))
            rows.append((NOBODY, track_id, frame, face_of.get(person, NO_BOX), person_boxes[person]))
        self._rows += np.array(rows, _ROW).tobytes()

    def rows(self) -> Arrays:
        """Every box, under the name that its frame ended up with, as BoxTracks takes them."""
        records = np.frombuffer(self._rows, _ROW)
        rows = arrays.columns_of(records[np.argsort(records["track"], kind="stable")])
        for track_id, track in self._tracks.items():
            own = slice(*np.searchsorted(rows["track"], [track_id, track_id + 1]))
            for label, frames in appearing_frames(track).items():
                rows["character"][own][np.isin(rows["frame"][own], frames)] = label
        return rows
