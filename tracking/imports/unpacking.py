"""The files of an import, whether they came loose, in zips, or in zips inside a zip."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from uuid import uuid4

from annotations.errors import UserError
from annotations.formats.archives import LargeEntry, check_expansion, inner_path, is_clutter, stream_zip
from annotations.models import Upload
from tracking.exports.zips import checksum, chunks_of

# A season's archive holds two small pictures for each time that someone appears.
MAX_FILES = 500_000


class Unpacker(ExitStack):
    """Keeps the zips open. It writes only to `scratch`, under names of its own."""

    def __init__(self, scratch: Path, progress: Callable[[float], None], language: str) -> None:
        super().__init__()
        self._scratch, self._progress, self._language = scratch, progress, language
        self._uploaded: dict[LargeEntry, Path] = {}
        self._total = self._done = 0

    def entries(self, uploads: Sequence[Upload]) -> list[LargeEntry]:
        """A zip counts as a folder of its name, and is passed over if that folder came too."""
        for upload in uploads:
            path = inner_path(upload.name, "The folder")
            if not is_clutter(path):
                self._uploaded[LargeEntry(path, upload.length, partial(chunks_of, upload.path))] = upload.path
        entries, packed = list(self._uploaded), sum(upload.length for upload in uploads)
        for _depth in range(2):
            folders = {folder for entry in entries for folder in entry.path.parents}
            zips = [entry for entry in entries if entry.path.suffix.lower() == ".zip"]
            entries = [entry for entry in entries if entry.path.suffix.lower() != ".zip"]
            for each in zips:
                if each.path.with_suffix("") not in folders:
                    entries += self._inside(each)
                    check_expansion(each.path.name, packed, sum(entry.size for entry in entries))
                    if len(entries) > MAX_FILES:
                        raise UserError(f"One import takes at most {MAX_FILES:,} files.")
        self._total, self._done = sum(entry.size for entry in entries), 0
        return list({entry.path: entry for entry in entries}.values())

    def on_disk(self, entry: LargeEntry) -> Path:
        """On the data folder's disk, until the job ends."""
        if entry in self._uploaded:
            self._done += entry.size
            self._report()
            return self._uploaded[entry]
        path = self._scratch / uuid4().hex
        self.write(entry, path)
        return path

    def write(self, entry: LargeEntry, target: Path) -> None:
        if entry.size > shutil.disk_usage(self._scratch).free:
            raise UserError(f"{entry.path} is larger than the free space on the server's disk.")
        with target.open("xb") as file:
            for chunk in entry.chunks():
                file.write(chunk)
                self._done += len(chunk)
                self._report()

    def checksum(self, path: Path) -> str:
        return checksum(chunks_of(path, lambda share: self._report()))

    def _report(self) -> None:
        self._progress(self._done / self._total if self._total else 0)

    def _inside(self, entry: LargeEntry) -> list[LargeEntry]:
        file = self.enter_context(self.on_disk(entry).open("rb"))
        folder = entry.path.with_suffix("")
        inside = stream_zip(file, entry.path.name, self._language, MAX_FILES)
        return [each._replace(path=folder / each.path) for each in inside]
