"""Whose each picture in a folder or zip is: `<name>/*.jpg`, or CFIV's `<id>_<n>.png`."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from os.path import commonpath
from pathlib import PurePosixPath
from typing import NamedTuple

from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.formats.archives import Entry
from annotations.media.pictures import is_picture_name

MAX_NAMES_BYTES = 2**20
LAYOUTS = "Put each character's pictures in a folder of their name, or number them as in 0_front.png."

# Short, or a phone's 20240101_120000.jpg would be a character's number.
_NUMBERED = re.compile(r"([0-9]{1,4})(_.*)?")


class PictureSet(NamedTuple):
    name: str
    pictures: list[Entry]
    nameless: bool = False
    """They came with a number only, which means someone else in each video."""


def sort_pictures(entries: Sequence[Entry]) -> tuple[list[PictureSet], list[str]]:
    """The sets, and a sentence for each picture that is nobody's. Other files are passed over."""
    folders = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.path):
        if is_picture_name(entry.path.name):
            folders[entry.path.parent].append(entry)
    if not folders:
        raise UserError(f"No pictures were found. {LAYOUTS}")
    name_files = {entry.path.parent: entry for entry in entries if entry.path.name.lower() == cfiv.NAMES_FILE}
    top, sets, strays = PurePosixPath(commonpath(list(folders))), list[PictureSet](), list[Entry]()

    for folder, pictures in folders.items():
        numbered = defaultdict(list)
        for entry in pictures:
            match = _NUMBERED.fullmatch(entry.path.stem)
            numbered[int(match[1]) if match else None].append(entry)
        unnumbered = numbered.pop(None, [])
        for_faces = folder.name.lower() in (cfiv.FACES, f"{cfiv.FACES}s")
        alone = len(folders) == 1
        names_file = name_files.get(folder) or (name_files.get(folder.parent) if for_faces or alone else None)
        # Any other folder is a person's, even if its pictures are called 0.jpg and 1.jpg.
        looks_like_cfiv = (
            alone and {0, 1} <= set(numbered) and all("_" in each.path.stem for each in pictures)
        )
        if numbered and (for_faces or names_file or looks_like_cfiv or not folder.name):
            sets += _by_number({number or 0: own for number, own in numbered.items()}, names_file)
            strays += unnumbered
        elif folder.name and (alone or folder != top):
            sets.append(PictureSet(folder.name.strip(), pictures))
        else:
            strays += pictures
    if not sets:
        raise UserError(f"Nothing says whose picture {strays[0].path} is. {LAYOUTS}")
    return sets, [f"{entry.path} has no character's folder or number." for entry in strays]


def _by_number(pictures: Mapping[int, list[Entry]], names_file: Entry | None) -> list[PictureSet]:
    if names_file and names_file.size > MAX_NAMES_BYTES:
        raise UserError(f"{names_file.path} is over the limit of {MAX_NAMES_BYTES // 2**20} MiB.")
    names = cfiv.read_names(names_file.open().read()) if names_file else {}
    return [
        PictureSet(names.get(number, f"Character {number}"), own, nameless=number not in names)
        for number, own in sorted(pictures.items())
    ]
