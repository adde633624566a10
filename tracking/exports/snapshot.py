"""What a dataset takes from the database, read at one moment."""

from dataclasses import dataclass

from annotations.models import Character, Face, Timeline, Video
from annotations.timeline.clock import FrameClock
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, intersect
from tracking.exports.labels import Labelling
from tracking.imports.models import ImportedFile
from tracking.imports.waiting import hundredths_clock, waiting_lanes
from tracking.models import ConfirmedFace
from tracking.runs import looked_for


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One video. A character's CFIV id is their place in `cast`."""

    folder: str
    video: Video
    cast: list[Character]
    clock: FrameClock
    lanes: dict[int, list[Slot]]
    coverage: Coverage | None
    """None while the video is missing. Then `waiting_coverage` is the file that came with it, if any."""
    waiting_coverage: bytes
    maker: Timeline.MadeBy
    remark: str
    from_prediction: bool
    faces: list[Face]
    confirmed: list[ConfirmedFace]
    test_pictures: list[ImportedFile]

    @property
    def test_faces(self) -> int:
        return len(self.confirmed) + len(self.test_pictures)


def take_snapshot(folder: str, labelling: Labelling) -> Snapshot:
    video, timeline, maker, remark = labelling
    imported = ImportedFile.objects.filter(video=video)
    if timeline:
        clock, coverage = video.clock(), timeline.coverage()
        counted = coverage.counted
        # An empty table would say that they are never on screen.
        sought = None if timeline.kind == Timeline.Kind.TRUTH else looked_for(timeline)
        lanes = {
            who: intersect(slots, counted)
            for who, slots in timeline.lanes().items()
            if slots or sought is None or who in sought
        }
    else:
        clock, coverage = hundredths_clock(), None
        lanes = waiting_lanes(video, clock)
    confirmed = list(video.test_set.all())
    pictures = list(imported.filter(role=ImportedFile.Role.TEST_PICTURE).defer("content"))
    tested = {each.character_id for each in confirmed} | {each.character_id for each in pictures}
    cast = list(video.project.characters.filter(pk__in=[*lanes, *filter(None, tested)]))
    waiting_coverage = imported.filter(role=ImportedFile.Role.COVERAGE).first()
    return Snapshot(
        folder,
        video,
        cast,
        clock,
        {number: lanes.get(character.pk, []) for number, character in enumerate(cast)},
        coverage,
        bytes(waiting_coverage.content) if waiting_coverage else b"",
        maker,
        remark,
        timeline.owes_to_a_run if timeline else video.stated_from_prediction,
        [
            face
            for face in Face.objects.filter(character__in=cast).select_related("job")
            if _shows_one_person(face)
        ],
        confirmed,
        pictures,
    )


def _shows_one_person(face: Face) -> bool:
    """A picture that the user gave counts even if no detector has found the face in it."""
    return bool(face.box) or (face.frame is None and not face.candidates)
