"""Scoring one timeline against another, and how independent of each other the two are."""

from django.db import models, transaction

from annotations.editing import Draft, apply_edit
from annotations.errors import UserError
from annotations.models import Timeline, TimelineSlot, User
from annotations.timeline.metrics import Score, score


class Origin(models.TextChoices):
    """How ground truth came about, as seen from the timeline that is scored against it."""

    BLIND = "blind", "Marked with no prediction in sight"
    SIGHTED = "sighted", "Edited with a prediction in sight"
    OTHER_RUN = "other_run", "Started from another run's prediction"
    THIS_RUN = "this_run", "Started from this very prediction"


def compare(truth: Timeline, timeline: Timeline) -> Score[int]:
    """Counts only the frames that count in `truth`, and only the subject of a timeline that has one."""
    _check_same_video(truth, timeline)
    sides = [truth.lanes(), timeline.lanes()]
    if subject := timeline.subject_id:
        sides = [{subject: lanes.get(subject, [])} for lanes in sides]
    return score(sides[0], sides[1], truth.coverage().counted)


def origin(truth: Timeline, timeline: Timeline) -> Origin:
    if truth.from_prediction:
        return Origin.THIS_RUN if truth.edits.filter(source=timeline).exists() else Origin.OTHER_RUN
    return Origin.SIGHTED if truth.edits.filter(blind=False).exists() else Origin.BLIND


@transaction.atomic
def start_from(timeline: Timeline, author: User | None, prediction: Timeline) -> int:
    """Copies a prediction into the lanes that are still empty. What a person has marked stays."""
    _check_same_video(timeline, prediction)
    if prediction.kind != Timeline.Kind.PREDICTION:
        raise UserError("Only a run's prediction can be started from.")
    marked = timeline.lanes()
    put = [
        TimelineSlot(character_id=character, start=start, end=end)
        for character, slots in prediction.lanes().items()
        if not marked.get(character)
        for start, end in slots
    ]
    if not put:
        raise UserError("There is nothing to copy: everyone that this run found has slots already.")
    return apply_edit(timeline, author, Draft("Start from a run", put, blind=False, source=prediction))


def _check_same_video(one: Timeline, other: Timeline) -> None:
    if one.video_id != other.video_id:
        raise UserError("Only timelines of the same video can be compared.")
