"""The cache of what is made from a video: a folder for its checksum, and in that one for each recipe."""

import hashlib
import re
import shutil
from contextlib import suppress
from pathlib import Path

from annotations.folders import cache_dir
from annotations.media.probe import VideoFile


def folder_for(video: VideoFile, recipe: str) -> Path:
    """Where to cache anything that is made from the video. It goes when the video is forgotten."""
    return folder_of(_content_hash(video.path), recipe)


def folder_of(sha256: str, recipe: str) -> Path:
    return _folder(sha256) / short_hash(recipe)


def _content_hash(path: Path) -> str:
    """The file's SHA-256, remembered while the file is untouched: a film takes seconds to read."""
    status = path.stat()
    stamp = repr((path.absolute(), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    memo = cache_dir() / "checksums" / short_hash(stamp)
    if memo.exists() and re.fullmatch(rb"[0-9a-f]{64}", remembered := memo.read_bytes()):
        return remembered.decode()
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    memo.parent.mkdir(parents=True, exist_ok=True)
    memo.write_text(digest)
    return digest


def forget(sha256: str) -> None:
    """Deletes every cached analysis of the video with this checksum."""
    shutil.rmtree(_folder(sha256), ignore_errors=True)
    for memo in (cache_dir() / "checksums").glob("*"):
        with suppress(FileNotFoundError):
            if memo.read_bytes() == sha256.encode():
                memo.unlink()


def forget_tuning(sha256: str) -> None:
    """Deletes the weights that were tuned for that video, and what is cached beside them."""
    for weights in list(_folder(sha256).glob("*/*.safetensors")):
        shutil.rmtree(weights.parent, ignore_errors=True)


def trim(folder: Path, most_bytes: int) -> None:
    """Deletes the oldest tables that are past the limit. Other processes may be using the folder."""
    found = []
    for path in folder.glob("*/*.npz"):
        with suppress(FileNotFoundError):
            found.append((path.stat(), path))
    for status, path in sorted(found, key=lambda each: -each[0].st_mtime_ns):
        most_bytes -= status.st_size
        if most_bytes < 0:
            path.unlink(missing_ok=True)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _folder(sha256: str) -> Path:
    return cache_dir() / "analyses" / sha256
