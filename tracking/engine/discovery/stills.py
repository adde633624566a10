"""The clearest view of each track's face, cut from the video."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from annotations import boxes
from annotations.media.decode import decode_each
from annotations.media.probe import VideoFile
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.heads import SHARP_HEIGHT
from tracking.engine.types import Box, Image


class Still(NamedTuple):
    track: int
    frame: int
    image: Image
    """The face with a margin, at the video's own scale."""
    left: int
    top: int
    box: Box
    """The face in `image`."""


def cut_stills(video: VideoFile, analysis: Analysis, tracks: Iterable[int]) -> Iterator[Still]:
    """In order of frame."""
    if not len(analysis):
        return
    size, seen = np.array([video.width, video.height] * 2), analysis.sightings
    heights = (seen["face"][:, 3] - seen["face"][:, 1]) * video.height
    # A detector is surest of a face that is sharp and turned to the camera.
    clarity = seen["face_score"] ** 4 * (heights / SHARP_HEIGHT).clip(max=1)
    wanted = defaultdict(list)
    for track in tracks:
        row = analysis.bounds[track] + clarity[analysis.bounds[track] : analysis.bounds[track + 1]].argmax()
        wanted[int(seen["frame"][row])].append((track, (seen["face"][row] * size).tolist()))

    for frame in decode_each(video, sorted(wanted)):
        image = frame.rgb()
        for track, face in wanted[frame.index]:
            box = boxes.clip(face, video.width, video.height)
            left, top, right, bottom = boxes.with_margin(box, max(boxes.sides(box)) / 2, *size[:2])
            inside = Box(*(round(edge, 1) for edge in boxes.shift(box, -left, -top)))
            yield Still(track, frame.index, image[top:bottom, left:right], left, top, inside)
