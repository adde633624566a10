"""Tables of named arrays, and their files. No pickle, so a file can't run code."""

import logging
import uuid
import zipfile
from collections.abc import Sequence
from pathlib import Path
from tokenize import TokenError
from typing import TypeVar

import numpy as np

Arrays = dict[str, np.ndarray]
T = TypeVar("T")
logger = logging.getLogger(__name__)

DAMAGE = (OSError, ValueError, EOFError, RuntimeError, SyntaxError, TokenError, zipfile.BadZipFile)
"""What reading a missing or damaged file raises."""


def join(tables: list[Arrays]) -> Arrays:
    """Tables of named columns, end to end. A table with no rows may have no columns either."""
    filled = [table for table in tables if table]
    return {name: np.concatenate([table[name] for table in filled]) for name in filled[0]} if filled else {}


def from_rows(names: Sequence[str], rows: Sequence[Sequence[object]]) -> Arrays:
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True)) if rows else {}


def columns_of(records: np.ndarray) -> Arrays:
    return {name: records[name].copy() for name in records.dtype.names or ()}


def take(table: Arrays, rows: np.ndarray | slice) -> Arrays:
    return {name: column[rows] for name, column in table.items()}


def prefixed(prefix: str, table: dict[str, T]) -> dict[str, T]:
    return {f"{prefix}.{name}": column for name, column in table.items()}


def under(prefix: str, table: dict[str, T]) -> dict[str, T]:
    """The reverse of `prefixed`."""
    return {name.partition(".")[2]: table[name] for name in table if name.startswith(f"{prefix}.")}


def read(path: Path) -> Arrays:
    with path.open("rb") as file:
        return dict(np.load(file, allow_pickle=False))


def read_cached(path: Path) -> Arrays | None:
    """None if it is absent or damaged, and so must be made again."""
    try:
        return read(path)
    except FileNotFoundError:
        return None
    except DAMAGE:
        logger.warning("%s is damaged, and will be made again.", path)
        path.unlink(missing_ok=True)
        return None


def write(path: Path, table: Arrays) -> None:
    """Whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid.uuid4().hex}.npz")
    try:
        np.savez(draft, allow_pickle=False, **table)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
