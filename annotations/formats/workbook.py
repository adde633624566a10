"""The table of characters, starts and ends as an Excel workbook."""

import datetime
import io
import re

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import column_index_from_string
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from annotations.errors import UserError
from annotations.formats.archives import read_zip
from annotations.formats.document import Document
from annotations.formats.named_table import HEADER, read_rows, rows_of
from annotations.formats.source import Source
from annotations.formats.table_layout import Row, holds_slots
from annotations.formats.ticks import decimal

_MAX_CELLS, _MAX_COLUMNS = 5_000_000, 50
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')


def recognises(source: Source) -> bool:
    return source.data.startswith(b"PK\x03\x04")


def read(source: Source) -> Document:
    """Not with openpyxl, which takes several times as long."""
    _check_extent(source)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        sheets = {
            each.name: _rows(book.get_sheet_by_name(each.name, load_merged_cells=False))
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        raise UserError(f"{source.name} is damaged. Open it in a spreadsheet and save it again.") from error
    filled = [title for title, rows in sheets.items() if rows]
    likely = [title for title in filled if holds_slots(sheets[title])] or filled[:1]
    chosen = source.choose("sheet", "Which sheet holds the slots?", {title: title for title in likely})
    source.skip("Other sheets", len(set(filled) - {chosen}))
    return read_rows(source, sheets.get(chosen, []))


def write(document: Document) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Slots")
    sheet.column_dimensions["A"].width = 30
    sheet.append(HEADER)
    for name, start, end in rows_of(document):
        # Or a name that starts with = would be a formula.
        cell = WriteOnlyCell(sheet, name)
        cell.data_type = "s"
        sheet.append((cell, start, end))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _check_extent(source: Source) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away would take gigabytes."""
    for entry in read_zip(io.BytesIO(source.data), source.name):
        if entry.path.parent.name == "worksheets" and (cells := _FILLED_CELL.findall(entry.open().read())):
            column = max({each for each, _ in cells}, key=lambda each: (len(each), each)).decode()
            row = max(int(each) for _, each in cells)
            if column_index_from_string(column) * row > _MAX_CELLS:
                raise UserError(
                    f"{source.name} has a sheet that reaches column {column} and row {row:,}, "
                    f"over the limit of {_MAX_CELLS:,} cells."
                )


def _rows(sheet: CalamineSheet) -> list[Row]:
    values = enumerate(sheet.to_python(skip_empty_area=False), 1)
    rows = (Row(number, [_text(value) for value in row[:_MAX_COLUMNS]]) for number, row in values)
    return [row for row in rows if any(row.cells)]


def _text(value: object) -> str:
    """A spreadsheet turns a typed 00:01:02.5 into a time of day."""
    if isinstance(value, float):
        return decimal(value)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes:.0f}:{seconds:06.3f}"
    return str(value).strip()
