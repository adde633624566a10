"""Imported times, which become frames only when their video gives a clock."""

from collections import defaultdict
from functools import cache

import numpy as np

from annotations import boxes
from annotations.errors import UserError
from annotations.exchange import video_facts
from annotations.formats import cfiv
from annotations.formats.coverage import read_coverage
from annotations.formats.document import Appearance, Document, Lane
from annotations.importing import import_document
from annotations.media.probe import MAX_HOURS
from annotations.models import Video
from annotations.timeline.clock import FrameClock
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge
from tracking.imports.models import ImportedFile
from tracking.models import ConfirmedFace

Role = ImportedFile.Role


@cache
def hundredths_clock() -> FrameClock:
    """Stands in for a missing video. It has an edge at every time that CFIV can write."""
    return FrameClock(np.arange(MAX_HOURS * 3600 * 100 + 1) / 100)


def waiting_lanes(video: Video, clock: FrameClock) -> dict[int, list[Slot]]:
    """By character id. Two tables are one character's if those have been merged since."""
    files = ImportedFile.objects.filter(video=video)
    exact = {file.name: bytes(file.content) for file in files.filter(role=Role.EXACT_FRAMES)}
    found = defaultdict[int | None, list[Slot]](list)
    for table in files.filter(role=Role.TABLE):
        [slots] = cfiv.read_time_slots({table.name: bytes(table.content), **exact}, clock).values()
        found[table.character_id] += slots
    return {who: merge(slots) for who, slots in found.items() if who}


def waiting_times(video: Video, clock: FrameClock) -> tuple[dict[int, list[Slot]], Coverage | None]:
    """Raises UserError if they don't fit the clock."""
    partly = ImportedFile.objects.filter(video=video, role=Role.COVERAGE).first()
    try:
        coverage = read_coverage(bytes(partly.content), clock.frames) if partly else None
        return waiting_lanes(video, clock), coverage
    except UserError as error:
        raise UserError(f"This file doesn't fit the imported times. {error}") from error


def place_waiting_files(video: Video) -> None:
    """Call it when the video has its clock and its empty ground truth."""
    files = ImportedFile.objects.filter(video=video)
    times = files.exclude(role=Role.TEST_PICTURE)
    facts = video_facts(video)
    slots, coverage = waiting_times(video, facts.clock)
    if slots:
        assert video.truth
        lanes = [Lane(str(who), [Appearance(*slot) for slot in own]) for who, own in slots.items()]
        document = Document(
            facts, lanes, coverage, from_prediction=video.stated_from_prediction, made_by=video.stated_maker
        )
        import_document(video.truth, times[0].author, document, {str(who): who for who in slots})
    times.delete()
    # In another copy of the video, the same frame and box may show someone else.
    if not video.other_copy:
        for picture in files.filter(frame__lt=video.frames or 0, box__isnull=False).defer("content"):
            assert picture.frame is not None
            assert picture.box
            box = boxes.clip(picture.box, video.width or 0, video.height or 0)
            if min(boxes.sides(box)) > 0:
                ConfirmedFace.objects.create(
                    video=video,
                    frame=picture.frame,
                    box=box,
                    character=picture.character,
                    author=picture.author,
                )
                picture.delete()
