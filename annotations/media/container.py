"""Opening a video file, and nothing that it points at."""

import re
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Discard

from annotations.errors import UserError

VIDEO_SUFFIXES = frozenset(
    {".3gp", ".asf", ".avi", ".dv", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg"}
    | {".mts", ".mxf", ".ogv", ".ts", ".vob", ".webm", ".wmv"}
)

# FFmpeg picks a demuxer by content, and those for playlists open whatever the playlist names.
# Sound formats are let in so that a sound file can be told from a broken one.
_INPUT_OPTIONS = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,mxf,dv,mp3,wav,flac,aac,aiff,ac3,caf",
}

_PLAYLIST = re.compile(rb"#EXTM3U|ffconcat|^file\s+\S|\[playlist\]|<MPD|<asx|^\w+://", re.I | re.M)
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp(heic|heix|mif1|avif)", re.S)


def file_url(path: Path) -> str:
    """Spelt out, since FFmpeg takes what comes before a colon in a name for a protocol."""
    return f"file:{path.absolute()}"


def open_container(path: Path, name: str) -> InputContainer:
    try:
        return av.open(
            file_url(path),
            # Guessed timestamps would hide that a file has none.
            container_options={**_INPUT_OPTIONS, "fflags": "-genpts"},
        )
    except OSError as error:
        if not path.is_file() or isinstance(error, PermissionError):
            raise UserError(f"{name} can't be read: {error.strerror}.") from error
        raise not_a_video(path, name) from error
    except av.FFmpegError as error:
        raise not_a_video(path, name) from error


def keep_to_stream(container: InputContainer, index: int) -> None:
    """Skips the other streams' packets, which `demux` would read and then drop."""
    for other in container.streams:
        if other.index != index:
            other.discard = Discard.all


def not_a_video(path: Path, name: str) -> UserError:
    """An error that says what the file is instead."""
    with path.open("rb") as file:
        head = file.read(4096)
    if not head:
        return UserError(f"{name} is empty.")
    if _PICTURE.match(head):
        return UserError(f"{name} is a picture, not a video.")
    if b"\0" in head:
        return UserError(f"{name} is damaged, or is not a video in a known format such as MP4 or MKV.")
    if _PLAYLIST.search(head):
        return UserError(f"{name} is a playlist that names other files, not a video. Use the video itself.")
    return UserError(f"{name} is a text file, not a video.")
