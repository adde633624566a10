"""A CFIV folder's tables as a timeline, with our own files for names and coverage."""

import re
from itertools import count
from pathlib import PurePosixPath

from annotations.formats import cfiv
from annotations.formats.coverage import COVERAGE_FILE, read_coverage, write_coverage
from annotations.formats.dataset_layout import ABOUT_FILE, RUN_FILE, read_about
from annotations.formats.document import MAKERS, Appearance, Document, Lane
from annotations.formats.slot_table import names_characters
from annotations.formats.source import Source

_NUMBERED = re.compile(r"(?:Character )?([0-9]{1,4})")


def recognises(source: Source) -> bool:
    numbered = cfiv.is_table(source.name) and PurePosixPath(source.name).stem.isdecimal()
    return numbered and not names_characters(source.name, source.data)


def read(source: Source) -> Document:
    clock = source.video.clock
    beside = {PurePosixPath(path).name.lower(): data for path, data in source.files.items()}
    names = cfiv.read_names(beside[cfiv.NAMES_FILE]) if cfiv.NAMES_FILE in beside else {}
    lanes = [
        Lane(
            source.checked_name(names.get(number, f"Character {number}"), cfiv.NAMES_FILE),
            [Appearance(*slot) for slot in slots],
            number,
            nameless=number not in names,
        )
        for number, slots in cfiv.read_time_slots(source.files, clock).items()
    ]
    coverage = read_coverage(beside[COVERAGE_FILE], clock.frames) if COVERAGE_FILE in beside else None
    about = read_about(beside.get(ABOUT_FILE, b"{}"), RUN_FILE in beside)
    made_by = about.labels if about.labels in MAKERS else None
    return Document(source.video, lanes, coverage, from_prediction=about.from_prediction, made_by=made_by)


def write(document: Document) -> dict[str, bytes]:
    lanes = _by_number(document)
    slots = {number: lane.slots for number, lane in lanes.items()}
    names = {number: lane.name for number, lane in lanes.items() if not lane.nameless}
    files = cfiv.time_slot_files(slots, document.video.clock, names or None)
    if document.coverage and not document.coverage.whole:
        files[COVERAGE_FILE] = write_coverage(document.coverage)
    return files


def _by_number(document: Document) -> dict[int, Lane]:
    """A folder's numbers survive a trip through a format that has only names, such as "Character 4"."""
    numbered: dict[int, Lane] = {}
    others = []
    for lane in document.counted_lanes():
        match = _NUMBERED.fullmatch(lane.name)
        number = int(match[1]) if lane.number is None and match else lane.number
        if number is None or numbered.setdefault(number, lane) is not lane:
            others.append(lane)
    free = (number for number in count() if number not in numbered)
    return dict(sorted((numbered | dict(zip(free, others, strict=False))).items()))
