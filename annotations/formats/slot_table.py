"""The slots in a table of start and end times."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import webencodings

from annotations.errors import UserError
from annotations.formats.spans import Span, snap
from annotations.formats.spreadsheets import as_typed
from annotations.formats.table_layout import Layout, Row, find_layout, split_rows, words_of
from annotations.formats.times import parse_time
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, merge

MAX_TABLE_MEGABYTES = 10

_WHOLE = re.compile(r"(?:\d+:){0,2}\d+")
_SECONDS_IN = {"ms": 0.001, "msec": 0.001, "milliseconds": 0.001, "min": 60, "minutes": 60}


def read_slot_table(name: str, data: bytes, clock: FrameClock) -> list[Slot]:
    """One character's slots, sorted and merged. Raises UserError with the number of the row at fault."""
    layout = layout_of(name, text_rows(name, data))
    spans = list(read_spans(name, layout._replace(columns=layout.columns or {"start": 0, "end": 1})))
    return merge(snap(name, spans, clock))


def names_characters(name: str, data: bytes) -> bool:
    return "character" in find_layout(text_rows(name, data, most=50)).columns


def text_rows(name: str, data: bytes, most: int | None = None) -> list[Row]:
    if len(data) > MAX_TABLE_MEGABYTES * 1_000_000:
        raise UserError(f"{name} is over the limit of {MAX_TABLE_MEGABYTES} MB for a slot table.")
    return split_rows(name, webencodings.decode(data, "utf-8")[0], most)


def layout_of(name: str, rows: Sequence[Row]) -> Layout:
    if not rows:
        raise UserError(f"{name} is empty. For a character who never appears, keep the header row.")
    layout = find_layout(rows)
    if layout.header and not layout.body and len(layout.header.cells) < 2:
        raise UserError(f"{name} is not a table of start and end times.")
    return layout


def read_spans(
    name: str, layout: Layout, parse: Callable[[str], float | None] = parse_time
) -> Iterator[Span]:
    header, body, columns = layout
    ending = "end" if "end" in columns else "duration"
    titles = {role: words_of(header.cell(columns[role])) if header else [] for role in ("start", ending)}
    units = {role: _seconds_in(words) for role, words in titles.items()}
    width = max(len(header.cells) if header else 0, max(columns.values()) + 1)

    def seconds(row: Row, role: str) -> float:
        cell, unit = row.cell(columns[role]), units[role]
        time = parse(cell)
        if time is None:
            fault = f"the {role}, {cell[:40]!r}, is not a time such as 1:02.5 or 62.5"
            raise UserError(f"{name}, row {row.number}: {fault if cell else f'the {role} is missing'}.")
        if ":" in cell:
            return time
        if unit is None:
            raise UserError(
                f"{name}, row {row.number}: the header says frames, but a slot table holds times."
            )
        return time * unit

    for row in body:
        # Tables that were joined repeat their header.
        if header and row.cells == header.cells:
            continue
        if len(row.cells) > width and _splits_decimals(row, columns):
            raise UserError(
                f"{name}, row {row.number}: commas may be decimal marks or separators here. "
                "Write 1.5 for 1,5."
            )
        start, end = seconds(row, "start"), seconds(row, ending)
        written = row.cell(columns["start"]), row.cell(columns[ending])
        yield Span(
            f"row {row.number}",
            start,
            end if ending == "end" else start + end,
            as_typed(row.cell(columns.get("character"))),
            as_typed(row.cell(columns.get("note"))),
            written if ending == "end" else None,
        )


def _seconds_in(title: list[str]) -> float | None:
    """What a plain number under that title stands for. None for frames."""
    if {"frame", "frames"} & set(title):
        return None
    # As in "ss.msec", which is seconds.
    return 1 if "ss" in title else next((_SECONDS_IN[word] for word in title if word in _SECONDS_IN), 1)


def _splits_decimals(row: Row, columns: Mapping[str, int]) -> bool:
    """Whether a row that is too long may be 1,5 and 2,5, or 1 and 2,5."""
    cells = row.cells[columns["start"] :][:3]
    return len(cells) == 3 and all(_WHOLE.fullmatch(cell) for cell in cells)
