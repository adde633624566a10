"""From a document to the files of any format."""

import io
import zipfile
from collections.abc import Mapping

from annotations.formats.document import Document
from annotations.formats.table import Format


def write(format: Format, document: Document) -> dict[str, bytes]:
    """Contents by relative path, the main file first."""
    written: bytes | dict[str, bytes] = format.module.write(document)
    return {document.video.stem + format.suffix: written} if isinstance(written, bytes) else written


def as_download(format: Format, document: Document) -> bytes:
    files = write(format, document)
    return zipped(files) if format.suffix == ".zip" else next(iter(files.values()))


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()
