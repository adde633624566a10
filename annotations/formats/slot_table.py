"""One character's slots as a table of start and end times, typed or saved from a spreadsheet."""

import csv
import io
import re
from typing import NamedTuple

import webencodings

from annotations.errors import UserError
from annotations.formats.times import parse_time
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, merge

MAX_TABLE_MEGABYTES = 10
# An end that was rounded up to a whole second still belongs to this video.
_SECONDS_PAST_THE_END = 1.0

_COMMA_TIMES = re.compile(r"^(\d+:\d+:\d+),(\d{1,3}), ?(\d+:\d+:\d+),(\d{1,3})\b", re.M)
_LIKE_A_CLOCK = re.compile(r"-?\d+:\d")


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def pair(self, columns: tuple[int, int]) -> list[str]:
        return [self.cells[column] if column < len(self.cells) else "" for column in columns]

    def named_columns(self) -> tuple[int, int] | None:
        titles = [cell.lower() for cell in self.cells]
        return (titles.index("start"), titles.index("end")) if {"start", "end"} <= set(titles) else None


def read_slot_table(name: str, data: bytes, clock: FrameClock) -> list[Slot]:
    """The table's slots, sorted and merged. Raises UserError with the number of the row at fault."""
    if len(data) > MAX_TABLE_MEGABYTES * 1_000_000:
        raise UserError(f"{name} is over the limit of {MAX_TABLE_MEGABYTES} MB for a slot table.")
    rows = _rows(name, webencodings.decode(data, "utf-8")[0])
    if not rows:
        raise UserError(f"{name} is empty. For a character who never appears, keep the header row.")
    header, body = _split_header(rows)
    if header and not body and len(header.cells) < 2:
        raise UserError(f"{name} is not a table of start and end times.")
    columns = (header and header.named_columns()) or (0, 1)
    width = len(header.cells) if header else 0
    in_frames = header is not None and "frame" in header.pair(columns)[0].lower()
    slots = []
    for row in body:
        where = f"{name}, row {row.number}"
        if in_frames and row.pair(columns)[0].isdigit():
            raise UserError(f"{where}: the header says frames, but a slot table holds times.")
        if len(row.cells) == 4 > width and all(cell.isdigit() for cell in row.cells):
            raise UserError(f"{where}: commas may be decimal marks or separators here. Write 1.5 for 1,5.")
        slots.append(_slot(where, row.pair(columns), clock))
    return merge(slots)


def _rows(name: str, text: str) -> list[_Row]:
    """The rows that hold something, split at whichever separator brings out the most slots."""
    if "\0" in text:
        raise UserError(f"{name} is not a text table. Save it as CSV.")
    text = _COMMA_TIMES.sub(r"\1.\2,\3.\4", text)
    try:
        tables = [_split(text, separator) for separator in "\t;," if separator in text or separator == ","]
    except csv.Error as error:
        raise UserError(f"{name} is not a table of start and end times: {error}.") from error
    return max(
        tables,
        key=lambda rows: (sum(_times_in(row) > 1 for row in rows), sum(len(row.cells) > 1 for row in rows)),
    )


def _split(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = [_Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    return [row for row in rows if any(row.cells)]


def _times_in(row: _Row) -> int:
    return sum(parse_time(cell) is not None for cell in row.cells[:3])


def _split_header(rows: list[_Row]) -> tuple[_Row | None, list[_Row]]:
    """The header, if any, and the rows below it. A mistyped first slot must not pass for a header."""
    # Columns with no names are saved by pandas as 0 and 1.
    if len(rows) > 1 and rows[0].cells == ["0", "1"] and _LIKE_A_CLOCK.match(rows[1].cells[0]):
        return rows[0], rows[1:]
    first = next(
        (
            i
            for i, row in enumerate(rows)
            if _times_in(row) > 1 or any(map(_LIKE_A_CLOCK.match, row.cells[:2]))
        ),
        min(len(rows), 2),
    )
    for index, row in enumerate(rows[:first]):
        if row.named_columns():
            return row, rows[index + 1 :]
    while first and _times_in(rows[first - 1]):
        first -= 1
    return (rows[first - 1] if first else None), rows[first:]


def _slot(where: str, cells: list[str], clock: FrameClock) -> Slot:
    start, end = _time(where, "start", cells[0]), _time(where, "end", cells[1])
    if end < start:
        raise UserError(f"{where}: the end, {cells[1]}, is before the start, {cells[0]}.")
    if end > clock.duration + _SECONDS_PAST_THE_END:
        raise UserError(f"{where}: {cells[1]} is past the end of the video, at {clock.duration:.2f} s.")
    slot = Slot(clock.nearest_edge(start), clock.nearest_edge(end))
    if slot.start == slot.end and start < min(end, clock.duration):
        # Shorter than a frame, but still an appearance.
        frame = clock.frame_at((start + end) / 2)
        return Slot(frame, frame + 1)
    return slot


def _time(where: str, role: str, cell: str) -> float:
    if not cell:
        raise UserError(f"{where}: the {role} is missing.")
    seconds = parse_time(cell)
    if seconds is None:
        raise UserError(f"{where}: the {role}, {cell[:40]!r}, is not a time such as 00:01:02:50 or 62.5.")
    return seconds
