"""The list of a backup's files with their checksums, in the form that `sha256sum --check` reads."""

import hashlib
import os
from pathlib import Path

from annotations.errors import UserError

NAME = "SHA256SUMS"


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def seal(folder: Path) -> None:
    """Also waits until all of it is on the disk."""
    lines = [f"{_checksum(path)}  {path.relative_to(folder)}\n" for path in _files(folder)]
    (folder / NAME).write_text("".join(lines))
    os.sync()


def check(copy: Path, backup: Path) -> None:
    """Compares a copy of `backup` with its list."""
    lines = (copy / NAME).read_text(errors="replace").splitlines()
    (copy / NAME).unlink()
    listed = {name: checksum for checksum, _, name in (line.partition("  ") for line in lines)}
    found = {str(path.relative_to(copy)): _checksum(path) for path in _files(copy)}
    for name in listed:
        if listed[name] != found.get(name):
            fault = "damaged" if name in found else "missing"
            raise UserError(f"{backup / name} is {fault}. Nothing was restored.")
    if not listed:
        raise UserError(f"{backup / NAME} is empty. Nothing was restored.")
