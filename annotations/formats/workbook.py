"""The table of characters, starts and ends as an Excel workbook."""

import datetime
import io
import warnings
import zipfile
import zlib
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

import openpyxl
from openpyxl.cell import WriteOnlyCell

from annotations.errors import UserError
from annotations.formats.document import Document
from annotations.formats.named_table import HEADER, read_rows, rows_of
from annotations.formats.source import Source
from annotations.formats.table_layout import Row
from annotations.formats.ticks import decimal

_MAX_ROWS, _MAX_COLUMNS = 2**20, 50


def recognises(source: Source) -> bool:
    return source.data.startswith(b"PK\x03\x04")


def read(source: Source) -> Document:
    try:
        # It warns of styles and extensions that it doesn't know, and that don't matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
            sheets = {
                sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"
            }
    except (zipfile.BadZipFile, zlib.error, ParseError, OSError, EOFError) as error:
        raise UserError(f"{source.name} is damaged. Open it in a spreadsheet and save it again.") from error
    filled = {title: title for title, rows in sheets.items() if rows}
    chosen = source.choose("sheet", "Which sheet holds the slots?", filled)
    source.skip("Other sheets", len(filled.keys() - {chosen}))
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


def _rows(sheet: Any) -> list[Row]:
    # The size that a sheet states may be wrong.
    sheet.reset_dimensions()
    values = enumerate(islice(sheet.values, _MAX_ROWS), 1)
    rows = (Row(number, [_text(value) for value in row[:_MAX_COLUMNS]]) for number, row in values)
    return [row for row in rows if any(row.cells)]


def _text(value: object) -> str:
    """A spreadsheet turns a typed 00:01:02.5 into a time of day."""
    match value:
        case None:
            return ""
        case float():
            return decimal(value)
        case datetime.timedelta():
            minutes, seconds = divmod(value.total_seconds(), 60)
            return f"{minutes:.0f}:{seconds:06.3f}"
    return str(value).strip()
