"""Starting a correction and giving it answers: the rules that the web process can apply."""

from itertools import chain
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Max

from annotations.editing import Draft, apply_edit, lock
from annotations.errors import UserError
from annotations.faces import add_frame, delete_face
from annotations.jobs.control import cancel, start_job
from annotations.models import Character, Job, Timeline, TimelineSlot, User
from tracking.engine.settings import METHODS
from tracking.models import Run
from tracking.review.models import Answer, Correction
from tracking.run_files import boxes_of

RUN_DELETED = "The run of this correction was deleted, so it can only be edited on the timeline."


@transaction.atomic
def start_correction(run: Run, author: User | None) -> Correction:
    if not (prediction := run.timeline):
        raise UserError("Only a run that has finished can be corrected.")
    made = f"Corrected from run {run.pk} ({METHODS[run.method].label}, {run.created_at:%Y-%m-%d})."
    timeline = Timeline.objects.create(
        video=run.video,
        kind=Timeline.Kind.CORRECTION,
        source=prediction,
        subject=prediction.subject,
        provenance=made,
    )
    put = [
        TimelineSlot(character_id=character, start=start, end=end)
        for character, slots in prediction.lanes().items()
        for start, end in slots
    ]
    draft = Draft("Copy the run", put, blind=False, source=prediction, made_by=prediction.made_by)
    apply_edit(timeline, author, draft)
    correction = Correction.objects.create(timeline=timeline, run=run)
    follow_answers(correction)
    return correction


@transaction.atomic
def follow_answers(correction: Correction) -> None:
    """Has boxes and questions made anew. The job that was making them is out of date."""
    # Not the correction's row: that job, as it finishes, locks its own row and then writes this one.
    lock(correction.timeline)
    correction.refresh_from_db(fields=["job", "run"])
    if correction.run:
        if correction.job_id:
            cancel(correction.job_id)
        correction.job = start_job(correction.run.video.project, Job.Kind.CHOOSE_QUESTIONS)
        correction.save(update_fields=["job"])


def answer_range(
    correction: Correction, author: User | None, character: Character, start: int, end: int, present: bool
) -> Answer:
    frames = correction.timeline.video.frames or 0
    if not start < end <= frames:
        raise UserError(f"An answer must end after it starts, within the video's {frames} frames.")
    return _give(correction, author, character, start=start, end=end, present=present)


def name_track(
    correction: Correction,
    author: User | None,
    character: Character | None,
    track: int,
    frame: int,
    picture: bool = False,
) -> Answer:
    """With `picture`, the track's face nearest to `frame` becomes one of the character's pictures."""
    if not correction.run:
        raise UserError(RUN_DELETED)
    boxes = boxes_of(correction.run, correction.boxes_file)
    if not len(rows := np.flatnonzero(boxes.track == track)):
        raise UserError("There is no such track. Reload the page, and click the box again.")
    span = {"start": int(boxes.frame[rows[0]]), "end": int(boxes.frame[rows[-1]]) + 1}
    if picture:
        rows = rows[~np.isnan(boxes.face[rows, 0])]
        if not character or not len(rows):
            raise UserError("A picture takes a character, and a track that shows a face.")
    row = rows[abs(boxes.frame[rows] - frame).argmin()]
    box = boxes.face[row] if picture or np.isnan(boxes.body[row, 0]) else boxes.body[row]
    seen = {"track": track, "frame": int(boxes.frame[row]), "box": box.tolist()}
    return _give(correction, author, character, picture=picture, **span, **seen)


@transaction.atomic
def _give(correction: Correction, author: User | None, character: Character | None, **said: Any) -> Answer:
    project = correction.timeline.video.project
    if not correction.run:
        raise UserError(RUN_DELETED)
    if character and character.project_id != project.pk:
        raise UserError(f"{character.name} is not in this project.")
    lock(correction.timeline)
    # An answer goes when its character does, and its number must not come to stand for another.
    given = correction.timeline.edits.filter(after__has_key="answers").values_list(
        "after__answers", flat=True
    )
    last = correction.answers.aggregate(last=Max("number", default=0))["last"]
    number = max([last, *chain.from_iterable(given)]) + 1
    job = start_job(project, Job.Kind.SPREAD_ANSWER)
    return correction.answers.create(number=number, author=author, character=character, job=job, **said)


def keep_pictures_in_step(correction: Correction, changed: list[int]) -> None:
    """An answer's picture comes and goes with it."""
    video = correction.timeline.video
    for answer in correction.answers.filter(number__in=changed, picture=True):
        stands = answer.number in correction.timeline.answers
        if answer.face and not stands:
            delete_face(answer.face)
        elif stands and not answer.face and answer.character and answer.frame is not None:
            region = (np.array(answer.box) * ([video.width, video.height] * 2)).tolist()
            answer.face = add_frame(answer.character, video, answer.frame, region)
            answer.save(update_fields=["face"])
