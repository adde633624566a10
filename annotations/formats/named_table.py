"""A table with a character, a start and an end on each row."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from annotations.errors import UserError
from annotations.formats.document import Document
from annotations.formats.slot_table import layout_of, read_spans, text_rows
from annotations.formats.source import Question, Source
from annotations.formats.spreadsheets import csv_bytes
from annotations.formats.table_layout import Layout, Row, is_time
from annotations.formats.ticks import decimal, frame_rate, in_seconds
from annotations.formats.times import Timecode, frames_a_second, parse_time

HEADER = ("character", "start", "end")
_SUBTITLE = re.compile(r"\d --> \d")


def recognises(source: Source) -> bool:
    is_other = source.text.lstrip().startswith(("<", "TITLE:")) or _SUBTITLE.search(source.text[:200])
    return source.json is None and not is_other


def read(source: Source) -> Document:
    return read_rows(source, text_rows(source.name, source.data))


def write(document: Document) -> bytes:
    return csv_bytes(
        [HEADER, *((name, decimal(start), decimal(end)) for name, start, end in rows_of(document))]
    )


def rows_of(document: Document) -> Iterator[tuple[str, float, float]]:
    """In seconds, which a spreadsheet saves unchanged. It would round a clock time."""
    for lane in document.counted_lanes():
        yield from ((lane.name, *times) for times in in_seconds(lane.slots, document.video.clock))


def read_rows(source: Source, rows: Sequence[Row]) -> Document:
    """A table with no names is one character's, who is called as the file is."""
    layout = layout_of(source.name, rows)
    if not layout.body:
        raise UserError(f"{source.name} has no rows with a start and an end time.")
    layout = _of_this_video(source, layout._replace(columns=layout.columns or _time_columns(layout.body)))
    layout = layout._replace(columns=layout.columns | _name_column(source, layout))
    spans = list(read_spans(source.name, layout, _time_reader(source, layout)))
    stem = PurePosixPath(source.name).stem
    unnamed = f"Character {stem}" if stem.isdecimal() else stem
    return source.document(spans, unnamed="" if "character" in layout.columns else unnamed)


def _holds_times(body: Sequence[Row], column: int) -> bool:
    return 2 * sum(is_time(row.cell(column)) for row in body[:50]) > len(body[:50])


def _time_columns(body: Sequence[Row]) -> dict[str, int]:
    """Where no header says: the first two that hold times, unless the first of three numbers characters."""
    timed = [column for column in range(len(body[0].cells)) if _holds_times(body, column)]
    if len(timed) > 2 and all(row.cell(timed[0]).isdecimal() for row in body[:50]):
        numbers_characters = timed[0] == 0 and len(timed) == sum(map(bool, body[0].cells))
        return {"start": timed[1], "end": timed[2]} | ({"character": 0} if numbers_characters else {})
    start = timed[0] if timed else int(len(body[0].cells) > 2)
    return {"start": start, "end": timed[1] if len(timed) > 1 else start + 1}


def _name_column(source: Source, layout: Layout) -> dict[str, int]:
    header, body, columns = layout
    if "character" in columns:
        return {}
    candidates = {
        str(column + 1): (header and header.cell(column)) or body[0].cell(column)
        for column in range(len((header or body[0]).cells))
        if column not in columns.values()
        and any(row.cell(column) for row in body[:50])
        and (not _holds_times(body, column) or (header and len(header.cells) == 3 and header.cell(column)))
    }
    chosen = source.choose("column", "Which column holds the characters' names?", candidates)
    return {"character": int(chosen) - 1} if chosen else {}


def _of_this_video(source: Source, layout: Layout) -> Layout:
    if (column := layout.columns.get("video")) is None:
        return layout
    chosen = source.choose_video(
        {row.cell(column): row.cell(column) for row in layout.body if row.cell(column)}
    )
    body = [row for row in layout.body if row.cell(column) in (chosen, "")]
    source.skip("Rows of other videos", len(layout.body) - len(body))
    return layout._replace(body=body)


def _time_reader(source: Source, layout: Layout) -> Callable[[str], float | None]:
    """Settles whether the last of a time's four parts counts hundredths or frames."""
    columns = [layout.columns[role] for role in ("start", "end", "duration") if role in layout.columns][:2]
    cells = (row.cell(column) for row in layout.body for column in columns)
    codes = {cell: code for cell in cells if cell.count(":") > 1 and (code := Timecode.parse(cell))}
    if not codes:
        return parse_time
    rate = frame_rate(source.video.clock)
    example, largest = max(codes.items(), key=lambda item: item[1].last)
    if not any(code.drops for code in codes.values()):
        agree = all(abs(code.time(rate) - (parse_time(cell) or 0)) < 0.001 for cell, code in codes.items())
        if agree or largest.last >= frames_a_second(rate):
            return parse_time
        choices = {"hundredths": "Hundredths, as in CFIV", "frames": f"Frames, at {rate:.5g} fps"}
        text = f"In a time such as {example}, does the last part count hundredths or frames?"
        if source.ask(Question("times", text, choices)) == "hundredths":
            return parse_time
    return lambda cell: codes[cell].time(rate) if cell in codes else parse_time(cell)
