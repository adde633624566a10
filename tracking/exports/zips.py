"""Zips that are written a piece at a time."""

import hashlib
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from annotations.formats.archives import CHUNK_BYTES

_TEXT = (".csv", ".json", ".jsonl", ".md")


def chunks_of(path: Path, progress: Callable[[float], None] = lambda share: None) -> Iterator[bytes]:
    size = path.stat().st_size
    with path.open("rb") as file:
        for chunk in iter(partial(file.read, CHUNK_BYTES), b""):
            progress(file.tell() / size)
            yield chunk


def checksum(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


class Packer(zipfile.ZipFile):
    """Remembers each file's checksum. All paths are inside the folder `top`."""

    def __init__(self, path: Path, top: str) -> None:
        super().__init__(path, "w")
        self._top = top
        self.checksums: dict[str, str] = {}

    def add(self, name: str, content: bytes) -> None:
        self._add(name, len(content), [content])

    def copy(self, name: str, path: Path, progress: Callable[[float], None] = lambda share: None) -> None:
        """`progress` gets the share of this file that is done."""
        self._add(name, path.stat().st_size, chunks_of(path, progress))

    def _add(self, name: str, size: int, chunks: Iterable[bytes]) -> None:
        entry = zipfile.ZipInfo(f"{self._top}/{name}", time.gmtime()[:6])
        entry.file_size, entry.external_attr = size, 0o100644 << 16
        entry.compress_type = zipfile.ZIP_DEFLATED if name.endswith(_TEXT) else zipfile.ZIP_STORED
        digest = hashlib.sha256()
        with self.open(entry, "w") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
        self.checksums[name] = digest.hexdigest()
