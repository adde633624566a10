"""Files that come in a zip or a dropped folder. Nothing is unpacked to disk, so no path is ever followed."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from annotations.errors import UserError

MAX_ENTRIES = 20_000
# A zip may unpack to this many bytes, or to this many times its own size if that is more.
FREE_BYTES, MAX_EXPANSION = 256 * 2**20, 20

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)


class Entry(NamedTuple):
    path: PurePosixPath
    size: int
    open: Callable[[], BinaryIO]
    """Raises UserError if the file is damaged."""


def inner_path(name: str, container: str) -> PurePosixPath:
    """`name` as every system would spell it. Raises UserError if it leads out of `container`."""
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)):
        raise UserError(f"{container} holds a path that leads out of it: {name!r}. Nothing was imported.")
    return path


def is_clutter(path: PurePosixPath) -> bool:
    """What a system leaves among the user's files."""
    return any(
        part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in path.parts
    )


def read_zip(file: BinaryIO, name: str) -> list[Entry]:
    """Its files, less the clutter. The whole zip is checked first, by its directory alone."""
    packed = file.seek(0, io.SEEK_END)
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise UserError(f"{name} is not a zip, or is damaged or truncated.") from error
    members = archive.infolist()
    if len(members) > MAX_ENTRIES:
        raise UserError(f"{name} is over the limit of {MAX_ENTRIES:,} files.")
    unpacked, limit = sum(member.file_size for member in members), max(FREE_BYTES, MAX_EXPANSION * packed)
    if unpacked > limit:
        raise UserError(
            f"{name} would unpack to {unpacked // 2**20:,} MiB. "
            f"The limit for a zip of its size is {limit // 2**20:,} MiB."
        )
    entries = []
    for member in members:
        path = inner_path(_name_of(member), name)
        if member.filename.endswith(("/", "\\")) or is_clutter(path):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise UserError(f"{name} needs a password. Zip it again without one.")
        # Python unpacks the other methods without regard to the size that the directory states.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError(f"{name} uses an unusual compression. Zip it again with Deflate, the usual one.")
        entries.append(Entry(path, member.file_size, partial(_unpack, archive, member, f"{path} in {name}")))
    return entries


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so. Anything else is in the zip format's own code page."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> BinaryIO:
    try:
        with archive.open(member) as file:
            return io.BytesIO(file.read(member.file_size))
    except _DAMAGE as error:
        raise UserError(f"{name} is damaged.") from error
