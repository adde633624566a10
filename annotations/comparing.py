"""Scoring one timeline against another, and how independent of each other the two are."""

from collections.abc import Callable

from django.db import models, transaction

from annotations.editing import Draft, apply_edit
from annotations.errors import UserError
from annotations.models import Timeline, TimelineSlot, User
from annotations.timeline.coverage import Coverage
from annotations.timeline.disagreements import Disagreement, disagreements
from annotations.timeline.metrics import Score, score
from annotations.timeline.slots import Slot, intersect


class Origin(models.TextChoices):
    """How ground truth came about, as seen from the timeline that is scored against it."""

    BLIND = "blind", "Marked with no prediction in sight"
    SIGHTED = "sighted", "Edited with a prediction in sight"
    OTHER_RUN = "other_run", "Started from another run's prediction"
    THIS_RUN = "this_run", "Started from this very prediction"


Marks = tuple[dict[int, list[Slot]], Coverage]


def marks_of(timeline: Timeline) -> Marks:
    return timeline.lanes(), timeline.coverage()


class Comparison:
    """Counts only the frames that count in both timelines, and only the subject of one that has one."""

    def __init__(
        self,
        truth: Timeline,
        timeline: Timeline,
        start: int = 0,
        end: int | None = None,
        read: Callable[[Timeline], Marks] = marks_of,
    ) -> None:
        _check_same_video(truth, timeline)
        frames = truth.video.frames or 0
        if not start < min(end or frames, frames):
            raise UserError(f"The range must end after it starts, and start within the {frames} frames.")
        self.truth, self.timeline = truth, timeline
        (true, true_coverage), (said, coverage) = read(truth), read(timeline)
        in_both = intersect(true_coverage.counted, coverage.counted)
        self.counted = intersect(in_both, [Slot(start, end or frames)])
        self._sides = [true, said]
        if subject := timeline.subject_id or truth.subject_id:
            self._sides = [{subject: lanes.get(subject, [])} for lanes in self._sides]

    def score(self) -> Score[int]:
        return score(self._sides[0], self._sides[1], self.counted)

    def disagreements(self) -> list[Disagreement]:
        return disagreements(self._sides[0], self._sides[1], self.truth.video.clock(), self.counted)

    def screen_time(self) -> dict[int, list[float]]:
        """Each character's true and predicted seconds."""
        clock = self.truth.video.clock()
        return {
            who: [clock.seconds_in(intersect(lanes.get(who, ()), self.counted)) for lanes in self._sides]
            for who in {*self._sides[0], *self._sides[1]}
        }


def compare(truth: Timeline, timeline: Timeline) -> Score[int]:
    return Comparison(truth, timeline).score()


def origin(truth: Timeline, timeline: Timeline) -> Origin:
    """A correction stands for the run that it corrects."""
    if truth.from_prediction:
        copied = truth.edits.filter(source__in=filter(None, [timeline.pk, timeline.source_id]))
        return Origin.THIS_RUN if copied.exists() else Origin.OTHER_RUN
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
    draft = Draft("Start from a run", put, blind=False, source=prediction, made_by=prediction.made_by)
    return apply_edit(timeline, author, draft)


def _check_same_video(one: Timeline, other: Timeline) -> None:
    if one.video_id != other.video_id:
        raise UserError("Only timelines of the same video can be compared.")
