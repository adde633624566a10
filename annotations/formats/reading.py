"""From files of any format that is read to a document."""

import io
from collections.abc import Mapping
from dataclasses import dataclass

from annotations.errors import UserError
from annotations.formats.archives import read_zip
from annotations.formats.document import Document, VideoFacts
from annotations.formats.source import Source
from annotations.formats.table import FORMATS, Format
from annotations.refusals import TooLargeError

MAX_IMPORT_BYTES = 64 * 2**20
MAX_CHARACTERS = 1000
MAX_SLOTS = 250_000

# Of a zip's files, those that may hold a timeline. The others are never unpacked.
_SUFFIXES = {".tsv"} | {each.suffix for each in FORMATS.values() if each.reads} - {".zip"}
_READ = f"These are read: {', '.join(each.label for each in FORMATS.values() if each.reads)}."
# What the wrong shape of JSON or XML causes, wherever in a reader it is met.
_MISSHAPEN = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, RecursionError)


@dataclass
class Reading:
    """Recognises the format. `document()` then reads, leaving its questions and omissions in `source`."""

    source: Source
    format: Format

    @classmethod
    def of(
        cls,
        files: Mapping[str, bytes],
        video: VideoFacts,
        answers: Mapping[str, str] | None = None,
        format: Format | None = None,
    ) -> "Reading":
        """`files` are one file, a zip, or those of a CFIV folder."""
        check_size(next(iter(files)), sum(map(len, files.values())))
        source = Source(_unzipped(files), video, answers or {})
        return cls(source, format or _recognise(source))

    def document(self) -> Document:
        """Raises AmbiguousError at the first question that has no answer."""
        name = self.source.name
        try:
            document: Document = self.format.module.read(self.source)
        except _MISSHAPEN as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise UserError(f"{name} is not laid out as {self.format.label} should be: {cause}.") from error
        if not document.lanes:
            passed_over = "; ".join(self.skipped)
            raise UserError(
                f"{name} holds no timeline." + (f" It has only: {passed_over}." if passed_over else "")
            )
        if len(document.lanes) > MAX_CHARACTERS:
            raise TooLargeError(f"{name} is over the limit of {MAX_CHARACTERS:,} characters.")
        if sum(len(lane.appearances) for lane in document.lanes) > MAX_SLOTS:
            raise TooLargeError(f"{name} is over the limit of {MAX_SLOTS:,} slots.")
        return document

    @property
    def skipped(self) -> list[str]:
        return [f"{what} ({count:,})" for what, count in self.source.skipped.items()]


def check_size(name: str, size: int) -> None:
    if size > MAX_IMPORT_BYTES:
        raise TooLargeError(f"{name} is over the limit of {MAX_IMPORT_BYTES // 2**20} MiB for an import.")


def _unzipped(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    (name, data), *others = files.items()
    if others or not data.startswith(b"PK\x03\x04"):
        return files
    entries = read_zip(io.BytesIO(data), name)
    paths = {str(entry.path) for entry in entries}
    if "xl/workbook.xml" in paths:
        return files
    wanted = [entry for entry in entries if entry.path.suffix.lower() in _SUFFIXES]
    if not wanted:
        advice = "Save it as .xlsx or CSV." if "content.xml" in paths else _READ
        raise UserError(f"{name} holds no timeline. {advice}")
    check_size(f"{name}, unpacked,", sum(entry.size for entry in wanted))
    return {str(entry.path): entry.open().read() for entry in wanted}


def _recognise(source: Source) -> Format:
    if len(source.files) > 1:
        if not any(name.lower().endswith(".csv") for name in source.files):
            raise UserError("Import one file at a time, or a CFIV folder with tables such as 0.csv.")
        return FORMATS["cfiv"]
    if not source.data:
        raise UserError(f"{source.name} is empty.")
    # A table has no mark of its own, so it is what remains.
    for each in sorted(FORMATS.values(), key=lambda each: each.name == "csv"):
        if each.reads and each.module.recognises(source):
            return each
    raise UserError(f"{source.name} is not in a format that can be imported. {_READ}")
