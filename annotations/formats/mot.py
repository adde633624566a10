"""MOTChallenge: each character's box on every frame. Frames, ids and pixels count from 1."""

import io

import numpy as np
from numpy.typing import NDArray

from annotations.errors import UserError
from annotations.formats.document import Boxes, Document, Lane, VideoFacts, one_line
from annotations.formats.ticks import frame_rate

# It ends: counted, of class 1 (the only one that the benchmark's scorer takes for a person), visible.
_ROW = "%d,%d,%.2f,%.2f,%.2f,%.2f,1,1,1"


def write(document: Document) -> dict[str, bytes]:
    """Line N of labels.txt names id N."""
    if document.boxes is None:
        raise UserError("MOTChallenge holds boxes, which only a run has.")
    lanes, video = document.counted_lanes(), document.video
    parts = [np.zeros((0, 6))]
    for number, lane in enumerate(lanes, 1):
        frames, boxes = _boxes_of(lane, document.boxes)
        corners = boxes.clip(0, 1) * np.tile([video.width, video.height], 2)
        origin, size = corners[:, :2] + 1, corners[:, 2:] - corners[:, :2]
        parts.append(np.column_stack([frames + 1, np.full(len(frames), number), origin, size]))
    rows, table = np.concatenate(parts), io.BytesIO()
    np.savetxt(table, rows[np.argsort(rows[:, 0], kind="stable")], _ROW)
    names = "".join(f"{one_line(lane.name)}\n" for lane in lanes)
    return {"gt.txt": table.getvalue(), "labels.txt": names.encode(), "seqinfo.ini": _sequence(video)}


def _sequence(video: VideoFacts) -> bytes:
    """The benchmark's scorer reads the number of frames from this."""
    facts = {
        "name": video.stem,
        "frameRate": f"{frame_rate(video.clock):.5g}",
        "seqLength": video.clock.frames,
        "imWidth": video.width,
        "imHeight": video.height,
    }
    return "".join(["[Sequence]\n", *(f"{key}={value}\n" for key, value in facts.items())]).encode()


def _boxes_of(lane: Lane, tracks: Boxes) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """At most one box a frame, within the lane's slots: the person's, or else their face's."""
    frames, boxes = [np.zeros(0, np.int64)], [np.zeros((0, 4))]
    for column in (tracks.body, tracks.face):
        rows = np.flatnonzero((tracks.character == lane.number) & ~np.isnan(column[:, 0]))
        # A box moves evenly between consecutive rows of a track.
        breaks = (np.diff(rows) > 1) | (np.diff(tracks.track[rows]) != 0)
        for run in np.split(rows, np.flatnonzero(breaks) + 1) if len(rows) else ():
            known = tracks.frame[run]
            frames.append(np.arange(known[0], known[-1] + 1))
            boxes.append(np.column_stack([np.interp(frames[-1], known, side) for side in column[run].T]))
    unique, first = np.unique(np.concatenate(frames), return_index=True)
    inside = np.searchsorted(np.ravel(lane.slots), unique, side="right") % 2 == 1
    return unique[inside], np.concatenate(boxes)[first[inside]]
