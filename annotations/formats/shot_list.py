"""The video's shots as a table: frames [start, end) from 0, and the same in seconds."""

from itertools import count, pairwise

from annotations.errors import UserError
from annotations.formats.document import Document
from annotations.formats.spreadsheets import csv_bytes
from annotations.formats.ticks import decimal, in_seconds
from annotations.timeline.slots import Slot


def write(document: Document) -> bytes:
    video = document.video
    if document.cuts is None:
        raise UserError(f"The cuts of {video.name} have not been found yet. Wait for its analysis to end.")
    shots = [Slot(*edges) for edges in pairwise(sorted({0, *document.cuts, video.clock.frames}))]
    rows = [
        (number, *shot, *map(decimal, times))
        for number, shot, times in zip(count(1), shots, in_seconds(shots, video.clock))
    ]
    return csv_bytes([("shot", "start_frame", "end_frame", "start", "end"), *rows])
