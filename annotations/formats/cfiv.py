"""The layout of the CFIV data set: a video beside `face/<id>_*.png` and `time_slot/<id>.csv`."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from annotations.errors import UserError
from annotations.formats.slot_table import read_slot_table
from annotations.formats.ticks import in_ticks, is_exact
from annotations.formats.times import cfiv_time
from annotations.media.container import VIDEO_SUFFIXES
from annotations.media.pictures import is_picture_name
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, merge

FACES = "face"
TIME_SLOTS = "time_slot"
NAMES_FILE = "characters.json"
# Written beside the tables only where hundredths of a second can't tell frames apart.
EXACT_FRAMES_FILE = "frames.json"

_ID = re.compile(r"[0-9]{1,9}")


class CfivFolder(NamedTuple):
    video: Path
    faces: Path
    time_slots: Path | None


def find_parts(folder: Path) -> CfivFolder:
    videos = [path for path in _entries(folder) if path.suffix.lower() in VIDEO_SUFFIXES]
    videos = [path for path in videos if path.stem == folder.resolve().name] or videos
    if not videos:
        raise UserError(f"{folder} holds no video.")
    if len(videos) > 1:
        raise UserError(f"{folder} holds several videos: {', '.join(path.name for path in videos)}.")
    faces = _subfolder(folder, FACES)
    if faces is None:
        raise UserError(f"{folder} has no {FACES} folder.")
    return CfivFolder(videos[0], faces, _subfolder(folder, TIME_SLOTS))


def face_files(folder: Path) -> dict[int, list[Path]]:
    """Each character's pictures, in order of id. Files that aren't pictures are passed over."""
    pictures: dict[int, list[Path]] = {}
    for path in _entries(folder):
        if is_picture_name(path.name):
            prefix = path.stem.partition("_")[0]
            if not _ID.fullmatch(prefix):
                raise UserError(f"{path} doesn't start with a character's number, as in 0_front.png.")
            pictures.setdefault(int(prefix), []).append(path)
    if not pictures:
        raise UserError(f"{folder} holds no face pictures, such as 0_front.png.")
    return dict(sorted(pictures.items()))


def read_time_slot_folder(folder: Path, clock: FrameClock) -> dict[int, list[Slot]]:
    """`folder` is a `time_slot` folder, or holds one."""
    try:
        return read_time_slots({str(path): path.read_bytes() for path in time_slot_paths(folder)}, clock)
    except OSError as error:
        raise UserError(f"{error.filename} can't be read: {error.strerror}.") from error


def time_slot_paths(folder: Path) -> list[Path]:
    folder = _subfolder(folder, TIME_SLOTS) or folder
    paths = [path for path in _entries(folder) if is_table(path.name) or path.name == EXACT_FRAMES_FILE]
    if not paths:
        raise UserError(f"{folder} holds no slot tables, such as 0.csv.")
    return paths


def read_time_slots(files: Mapping[str, bytes], clock: FrameClock) -> dict[int, list[Slot]]:
    """Each character's slots, in order of id. Files that aren't tables are passed over."""
    exact = next((data for name, data in files.items() if PurePosixPath(name).name == EXACT_FRAMES_FILE), b"")
    tables: dict[int, str] = {}
    for name in filter(is_table, files):
        stem = PurePosixPath(name).stem
        if not _ID.fullmatch(stem):
            raise UserError(f"{name} isn't named by a character's number, as in 0.csv.")
        if tables.setdefault(int(stem), name) != name:
            raise UserError(f"{tables[int(stem)]} and {name} are both for character {int(stem)}.")
    if not tables:
        raise UserError("None of the files is a slot table, such as 0.csv.")
    return {
        character: _exact_slots(exact, character, files[name], clock)
        or read_slot_table(name, files[name], clock)
        for character, name in sorted(tables.items())
    }


def time_slot_files(
    slots: Mapping[int, Sequence[Slot]], clock: FrameClock, names: Mapping[int, str] | None = None
) -> dict[str, bytes]:
    """Contents by relative path. Reading them gives the same frames."""
    merged = {character: merge(own) for character, own in slots.items()}
    files = {f"{TIME_SLOTS}/{character}.csv": _table(own, clock) for character, own in merged.items()}
    if not all(is_exact(own, clock, 100) for own in merged.values()):
        files[f"{TIME_SLOTS}/{EXACT_FRAMES_FILE}"] = json.dumps(merged).encode()
    if names is not None:
        files[NAMES_FILE] = (json.dumps(dict(names), ensure_ascii=False, indent=2) + "\n").encode()
    return files


def read_names(data: bytes) -> dict[int, str]:
    try:
        names = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{NAMES_FILE} is not valid JSON: {error}.") from error
    if not isinstance(names, dict) or not all(
        _ID.fullmatch(key) and isinstance(name, str) and name.strip() for key, name in names.items()
    ):
        raise UserError(f'{NAMES_FILE} should give a name for each number, as in {{"0": "Admiral"}}.')
    return {int(key): name.strip() for key, name in names.items()}


def _table(slots: Sequence[Slot], clock: FrameClock) -> bytes:
    rows = (f"{cfiv_time(start)},{cfiv_time(end)}" for start, end in in_ticks(slots, clock, 100))
    return "".join(f"{row}\n" for row in ("start,end", *rows)).encode()


def _exact_slots(exact: bytes, character: int, table: bytes, clock: FrameClock) -> list[Slot] | None:
    """The frames that the table was written from. None if it has been edited since: the table rules."""
    with suppress(ValueError, LookupError, TypeError, RecursionError, OverflowError):
        slots = merge(Slot(max(int(a), 0), int(b)) for a, b in json.loads(exact)[str(character)])
        if _table(slots, clock).split() == table.split():
            return slots
    return None


def is_table(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() == ".csv" and not path.name.startswith((".", "~$"))


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise UserError(f"{folder} can't be read as a folder: {error.strerror}.") from error


def _subfolder(folder: Path, name: str) -> Path | None:
    return next((path for path in _entries(folder) if path.name.lower() == name and path.is_dir()), None)
