"""A video's test set: faces whose names a person has confirmed. Runs are measured on it, and never see it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction

from annotations import boxes
from annotations.errors import UserError
from annotations.faces import place_in_frame
from annotations.models import User, Video
from tracking.engine.recognition.report import STRANGER, RecognitionReport
from tracking.models import ConfirmedFace

Place = tuple[int, boxes.Box]
"""A frame, and a box in it."""


class _Places:
    """Finds a face again although another run's detector may have boxed it a little differently."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._in_frame: dict[int, list[tuple[int, boxes.Box]]] = defaultdict(list)
        for index, (frame, box) in enumerate(places):
            self._in_frame[frame].append((index, box))

    def find(self, face: ConfirmedFace) -> int | None:
        """The last of the places that is this face's."""
        for index, box in reversed(self._in_frame[face.frame]):
            if boxes.holds_centre(box, face.box) and boxes.holds_centre(face.box, box):
                return index
        return None


@transaction.atomic
def change_test_set(
    video: Video, author: User, put: Sequence[ConfirmedFace], delete: Sequence[Place]
) -> None:
    """A face that is confirmed again keeps only its latest name."""
    characters = set(video.project.characters.values_list("pk", flat=True))
    for face in put:
        if face.character_id is not None and face.character_id not in characters:
            raise UserError(f"{video.project.name} has no character {face.character_id}.")
        face.video, face.author, face.box = video, author, place_in_frame(video, face.frame, face.box)
        if not min(boxes.sides(face.box)):
            raise UserError(f"A face in frame {face.frame} has a box of no size.")
    named = _Places([*delete, *((face.frame, face.box) for face in put)])
    replaced = [face.pk for face in video.test_set.all() if named.find(face) is not None]
    video.test_set.filter(pk__in=replaced).delete()
    ConfirmedFace.objects.bulk_create(
        face for index, face in enumerate(put, len(delete)) if named.find(face) == index
    )


def confirmed_rows(video: Video, report: RecognitionReport) -> dict[int, int]:
    """The character, or STRANGER, of each of the report's faces that is in the test set."""
    places = _Places(zip(report.frames.tolist(), report.boxes.tolist(), strict=True))
    return {
        row: STRANGER if face.character_id is None else face.character_id
        for face in video.test_set.all()
        if (row := places.find(face)) is not None
    }
