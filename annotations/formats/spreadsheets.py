"""Tables for people to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def inert(cell: object) -> object:
    """Text that a spreadsheet would run gets the apostrophe that marks it as text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def as_typed(cell: str) -> str:
    """The reverse of `inert`."""
    return cell[1:] if cell.startswith("'") and cell.startswith(FORMULA_STARTS, 1) else cell


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark only where Excel needs one to read the letters."""
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
