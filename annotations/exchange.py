"""Timelines to and from CFIV files, whose characters are numbered from 0 in each video."""

import io
import zipfile
from collections.abc import Mapping

from django.db import transaction

from annotations.cast import add_character, find_character, unused_name
from annotations.editing import Draft, apply_edit
from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.formats.coverage import COVERAGE_FILE, read_coverage, write_coverage
from annotations.models import Character, Stretch, Timeline, TimelineSlot, User, Video
from annotations.timeline.slots import Slot, intersect


def import_cfiv(
    timeline: Timeline, author: User | None, files: Mapping[str, bytes], chosen: Mapping[int, int | None]
) -> int:
    """Replaces the lanes that `files` hold, as one edit, whose version it returns.

    `chosen` maps CFIV ids to character ids, or to None for a new character. An id that it leaves out goes
    by its name in characters.json or, if it has none, by its place in the cast.
    """
    names = cfiv.read_names(files[cfiv.NAMES_FILE]) if cfiv.NAMES_FILE in files else {}
    lanes = cfiv.read_time_slots(files, timeline.video.clock())
    with transaction.atomic():
        timeline.refresh_from_db()
        characters = _match(timeline.video, sorted(lanes), names, chosen)
        timeline.video.cast.add(*characters.values())
        put = [
            TimelineSlot(character=characters[number], start=start, end=end)
            for number, slots in lanes.items()
            for start, end in slots
        ]
        delete = list(timeline.slots.filter(character__in=characters.values()).values_list("key", flat=True))
        stretches = _imported_stretches(timeline, files)
        return apply_edit(timeline, author, Draft("Import", put, stretches, delete))


def _imported_stretches(timeline: Timeline, files: Mapping[str, bytes]) -> list[Stretch]:
    """Tables cover the whole video unless their folder says otherwise. The annotator's own marks stand."""
    if timeline.stretches.exists():
        return []
    frames = timeline.video.frames or 0
    done, unsure = [Slot(0, frames)], list[Slot]()
    if COVERAGE_FILE in files:
        coverage = read_coverage(files[COVERAGE_FILE], frames)
        done, unsure = coverage.done, coverage.unsure
    states = {Stretch.State.DONE: done, Stretch.State.UNSURE: unsure}
    return [Stretch(state=state, start=start, end=end) for state in states for start, end in states[state]]


def _match(
    video: Video, numbers: list[int], names: Mapping[int, str], chosen: Mapping[int, int | None]
) -> dict[int, Character]:
    project = video.project
    cast = {character.pk: character for character in project.characters.all()}
    by_place = dict(enumerate(video.cast.all()))
    matched: dict[Character, int] = {}
    for number in numbers:
        name = names.get(number, f"Character {number}")
        if number in chosen:
            character_id = chosen[number]
            if character_id is not None and character_id not in cast:
                raise UserError(f"The character chosen for {number}.csv is not in this project.")
            found = None if character_id is None else cast[character_id]
        else:
            found = find_character(project, name) or (None if number in names else by_place.get(number))
        character = found or add_character(project, unused_name(project, name), video=video)
        if character in matched:
            raise UserError(f"{matched[character]}.csv and {number}.csv would both go to {character.name}.")
        matched[character] = number
    return {number: character for character, number in matched.items()}


def export_cfiv(timeline: Timeline) -> bytes:
    """A zip of time_slot/<id>.csv for the video's cast, numbered in order of creation, and their names."""
    coverage = timeline.coverage()
    counted = coverage.counted
    lanes = {character: intersect(slots, counted) for character, slots in timeline.lanes().items()}
    names = dict(Character.objects.filter(pk__in=lanes).values_list("pk", "name"))
    files = cfiv.time_slot_files(
        dict(enumerate(lanes[character] for character in sorted(names))),
        timeline.video.clock(),
        dict(enumerate(names[character] for character in sorted(names))),
    )
    if not coverage.whole:
        files[COVERAGE_FILE] = write_coverage(coverage)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()
