"""Joining recognised faces to person tracks: Algorithms 1 and 2."""

from collections import defaultdict
from collections.abc import Mapping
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


def appearing_frames(tracks: Mapping[int, list[Stretch]]) -> dict[int, set[int]]:
    """Algorithm 2."""
    frames: dict[int, set[int]] = defaultdict(set)
    for track in tracks.values():
        for stretch in track:
            if stretch.label is not None and stretch.label != STRANGER:
                frames[stretch.label].update(stretch.frames)
    return frames


class Aggregator:
    """Takes each analysed frame's faces and tracked people, in order."""

    def __init__(self) -> None:
        self._tracks: dict[int, list[Stretch]] = defaultdict(list)
        self._lone_faces: list[tuple[int, int, Floats]] = []
        self._sightings: list[tuple[int, int, Floats, Floats]] = []

    def add(
        self, frame: int, face_boxes: Floats, labels: Ints, person_boxes: Floats, track_ids: Ints
    ) -> None:
        label_of, face_of = {}, {}
        for label, box, owner in zip(
            labels.tolist(), face_boxes, owners(face_boxes, person_boxes), strict=True
        ):
            if owner is not None:
                label_of[owner], face_of[owner] = label, box
            elif label != STRANGER:
                self._lone_faces.append((label, frame, box))
        for person, track_id in enumerate(track_ids.tolist()):
            observe(self._tracks[track_id], frame, label_of.get(person))
            self._sightings.append((track_id, frame, face_of.get(person, NO_BOX), person_boxes[person]))

    def frames(self) -> dict[int, Ints]:
        """Each character's analysed frames, sorted. A recognised face counts even without a person."""
        frames = appearing_frames(self._tracks)
        for label, frame, _ in self._lone_faces:
            frames[label].add(frame)
        return {label: np.array(sorted(found)) for label, found in frames.items()}

    def rows(self) -> Arrays:
        """Every box, under the name that its frame ended up with, as BoxTracks takes them."""
        names = {
            (track_id, frame): label
            for track_id, track in self._tracks.items()
            for label, frames in appearing_frames({track_id: track}).items()
            for frame in frames
        }
        rows = [(names.get(row[:2], NOBODY), *row) for row in self._sightings]
        rows += [(label, -1 - label, frame, box, NO_BOX) for label, frame, box in self._lone_faces]
        return arrays.from_rows(("character", "track", "frame", "face", "body"), rows)
