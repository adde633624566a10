"""Which rows and columns of a table hold what, as people type it or a spreadsheet saves it."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from annotations.errors import UserError
from annotations.formats.times import Timecode, parse_time

# A table's layout shows within this many rows.
_TOP = 50

_COMMA_TIMES = re.compile(r"(?<![^\n,])( ?\d+:\d+:\d+),(\d{1,3}), ?(\d+:\d+:\d+),(\d{1,3})(?![\d:.])")
_LIKE_A_CLOCK = re.compile(r"-?\d+:\d")
_UNIT_WORDS = {
    *("time", "timecode", "tc", "frame", "frames", "point", "at", "t", "in"),
    *("hh", "h", "mm", "m", "ss", "ff", "cc"),
    *("s", "sec", "secs", "second", "seconds", "ms", "msec", "milliseconds", "min", "minutes"),
}
# Titles, less their units, the likeliest first.
_TITLES = {
    "start": ("start", "begin", "beginning", "onset", "from", "in"),
    "end": ("end", "stop", "finish", "offset", "to", "out"),
    "duration": ("duration", "length"),
    "character": ("character", "character name", "name", "speaker", "person", "who", "subject", "label"),
    "note": ("note", "notes", "comment", "comments"),
    "video": ("video", "file", "filename", "file name"),
}


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Layout(NamedTuple):
    header: Row | None
    body: Sequence[Row]
    columns: dict[str, int]
    """By role: a start, an end or a duration, and whichever others the header names."""


def split_rows(name: str, text: str, most: int | None = None) -> list[Row]:
    """The rows that hold something, split at whichever separator brings out the most slots."""
    if "\0" in text:
        raise UserError(f"{name} is not a text table. Save it as CSV or .xlsx.")
    text = _COMMA_TIMES.sub(r"\1.\2,\3.\4", text)

    def fit(separator: str) -> tuple[int, int]:
        rows = list(islice(_split(text[:100_000], separator), _TOP))
        return sum(_times_in(row) > 1 for row in rows), sum(len(row.cells) > 1 for row in rows)

    try:
        return list(islice(_split(text, max("\t;,|", key=fit)), most))
    except csv.Error as error:
        raise UserError(f"{name} is not a table of start and end times: {error}.") from error


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    # A table that was copied from a chat or a wiki is fenced.
    return (row for row in rows if any(row.cells) and not row.cells[0].startswith("```"))


def find_layout(rows: Sequence[Row]) -> Layout:
    """A mistyped first slot must not pass for a header, nor a slot for a title."""
    # Columns with no names are saved by pandas as 0, 1 and so on.
    numbered = len(rows) > 1 and rows[0].cells == [str(number) for number in range(len(rows[0].cells))]
    if numbered and (any(map(_LIKE_A_CLOCK.match, rows[1].cells)) or not is_time(rows[1].cells[0])):
        return Layout(rows[0], rows[1:], {})
    first = next(
        (
            index
            for index, row in enumerate(rows[:_TOP])
            if _times_in(row) > 1 or any(map(_LIKE_A_CLOCK.match, row.cells[:2]))
        ),
        None,
    )
    for index, row in enumerate(rows[: _TOP if first is None else first]):
        columns = _titled_columns(row)
        if "start" in columns and columns.keys() & {"end", "duration"}:
            return _without_asides(Layout(row, rows[index + 1 :], columns))
    first = min(len(rows), 2) if first is None else first
    while first and _times_in(rows[first - 1]):
        first -= 1
    return Layout(rows[first - 1] if first else None, rows[first:], {})


def _without_asides(layout: Layout) -> Layout:
    """A first row of units joins the header, and a last row of sums goes."""
    header, body, columns = layout
    start = columns["start"]
    if header and body and body[0].cell(start) and set(words_of(" ".join(body[0].cells))) <= _UNIT_WORDS:
        titles = [f"{title} {body[0].cell(column)}" for column, title in enumerate(header.cells)]
        header, body = header._replace(cells=titles), body[1:]
    if len(body) > 1 and words_of(body[-1].cells[0]) in (["total"], ["totals"], ["sum"]):
        *starts, last = (parse_time(row.cell(start)) or 0 for row in body)
        # Or it is a character of that name.
        if not body[-1].cell(start) or (len(starts) > 1 and math.isclose(last, sum(starts))):
            body = body[:-1]
    return Layout(header, body, columns)


def holds_slots(rows: Sequence[Row]) -> bool:
    return any(_times_in(row) > 1 for row in rows[:_TOP])


def is_time(cell: str) -> bool:
    return parse_time(cell) is not None or Timecode.parse(cell) is not None


def words_of(title: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", title))
    return re.findall(r"[^\W_]+", spaced.lower())


def _times_in(row: Row) -> int:
    return sum(map(is_time, row.cells[:20]))


def _titled_columns(row: Row) -> dict[str, int]:
    titles = [_without_units(words_of(cell)) for cell in row.cells]
    in_frames = ["frame" in cell.lower() for cell in row.cells]
    found = {
        role: [(in_frames[at], known.index(title), at) for at, title in enumerate(titles) if title in known]
        for role, known in _TITLES.items()
    }
    return {role: min(candidates)[2] for role, candidates in found.items() if candidates}


def _without_units(words: list[str]) -> str:
    return " ".join(word for word in words if word not in _UNIT_WORDS) or ("in" if "in" in words else "")
