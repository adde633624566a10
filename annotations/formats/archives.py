"""Files that come in a zip or a dropped folder. Nothing is unpacked by name, so no path is followed."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from annotations.errors import UserError
from annotations.formats.zip_names import member_names

MAX_ENTRIES = 20_000
# A zip may unpack to this many bytes, or to this many times its own size if that is more.
FREE_BYTES, MAX_EXPANSION = 256 * 2**20, 20
CHUNK_BYTES = 2**20

_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)


class Entry(NamedTuple):
    path: PurePosixPath
    size: int
    open: Callable[[], BinaryIO]
    """Raises UserError if the file is damaged."""


class LargeEntry(NamedTuple):
    """A file that may not fit in memory."""

    path: PurePosixPath
    size: int
    chunks: Callable[[], Iterator[bytes]]
    """Raises UserError if the file is damaged."""

    def open(self) -> BinaryIO:
        return io.BytesIO(b"".join(self.chunks()))

    def read(self, limit: int) -> bytes:
        if self.size > limit:
            raise UserError(f"{self.path} is over the limit of {limit // 2**20} MiB.")
        return b"".join(self.chunks())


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


def read_zip(file: BinaryIO, name: str, language: str = "") -> list[Entry]:
    return [Entry(entry.path, entry.size, entry.open) for entry in stream_zip(file, name, language)]


def stream_zip(
    file: BinaryIO, name: str, language: str = "", most_files: int = MAX_ENTRIES
) -> list[LargeEntry]:
    """Its files, less the clutter. The whole zip is checked first, by its directory alone."""
    packed = file.seek(0, io.SEEK_END)
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise UserError(f"{name} is not a zip, or is damaged or truncated.") from error
    members = archive.infolist()
    if len(members) > most_files:
        raise UserError(f"{name} is over the limit of {most_files:,} files.")
    check_expansion(name, packed, sum(member.file_size for member in members))
    entries = []
    for member, member_name in zip(members, member_names(members, name, language), strict=True):
        path = inner_path(member_name, name)
        if member_name.endswith(("/", "\\")) or is_clutter(path):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise UserError(f"{name} needs a password. Zip it again without one.")
        # Python unpacks the other methods without regard to the size that the directory states.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError(f"{name} uses an unusual compression. Zip it again with Deflate, the usual one.")
        chunks = partial(_unpack, archive, member, f"{path} in {name}")
        entries.append(LargeEntry(path, member.file_size, chunks))
    return entries


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    limit = max(FREE_BYTES, MAX_EXPANSION * packed)
    if unpacked > limit:
        raise UserError(
            f"{name} would unpack to {unpacked // 2**20:,} MiB. "
            f"The limit for a zip of its size is {limit // 2**20:,} MiB."
        )


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Iterator[bytes]:
    try:
        with archive.open(member) as file:
            yield from iter(partial(file.read, CHUNK_BYTES), b"")
    except _DAMAGE as error:
        raise UserError(f"{name} is damaged.") from error
