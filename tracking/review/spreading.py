"""The jobs of a correction: taking in an answer, and then making its boxes and questions anew."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from uuid import uuid4

from django.db import transaction
from threadpoolctl import threadpool_limits

from annotations.contents import records
from annotations.editing import Draft, apply_edit, lock
from annotations.errors import UserError
from annotations.jobs.lease import Lease
from annotations.models import Timeline
from annotations.models.timelines import MAX_LABEL_LENGTH
from annotations.timeline.changes import Record
from annotations.timeline.slots import Slot, intersect, length, merge, subtract
from tracking.models import Run
from tracking.review.correcting import RUN_DELETED
from tracking.review.handwork import Handwork
from tracking.review.models import Answer, Correction
from tracking.review.outcomes import Outcome, name_on, outcome_of
from tracking.review.redrawing import frames_of, redrawn, replacing
from tracking.runs import caching


def spread_answer(lease: Lease) -> None:
    answer = lease.job.answer
    lease.progress("Spreading the answer", 0)
    standing = answer.correction.standing()
    with _naming(answer.correction) as run:
        before, after = outcome_of(run, standing), outcome_of(run, [*standing, answer])
    with lease.finishing():
        lock(answer.correction.timeline)
        _save(answer.correction.timeline, answer, before, after)


def choose_questions(lease: Lease) -> None:
    correction = lease.job.correction
    lease.progress("Choosing questions", 0)
    standing = correction.standing()
    with _naming(correction) as run:
        outcome = outcome_of(run, standing)
        correction.questions = [[who, *frames, track] for who, frames, track in outcome.questions()]
    correction.boxes = f"{uuid4().hex[:16]}.npz" if standing else ""
    if standing:
        outcome.tracks.save(lease.scratch() / correction.boxes)
    with lease.finishing():
        correction.save(update_fields=["questions", "boxes"])
        # Until the commit, the web process still goes by the old name.
        for old in correction.folder.glob("*"):
            transaction.on_commit(partial(old.unlink, missing_ok=True))
        if file := correction.boxes_file:
            file.parent.mkdir(parents=True, exist_ok=True)
            (lease.scratch() / file.name).replace(file)


@contextmanager
def _naming(correction: Correction) -> Iterator[Run]:
    if not (run := correction.run):
        raise UserError(RUN_DELETED)
    # The matrices are small.
    with caching(run.video), threadpool_limits(1, "blas"):
        yield run


def _save(timeline: Timeline, answer: Answer, before: Outcome, after: Outcome) -> None:
    """Makes the change from `before` to `after` in the timeline as it is now, as one edit."""
    handwork = Handwork(timeline)
    meant = {answer.character_id, name_on(before.tracks, answer.track)}
    old: list[Record] = []
    new: list[Record] = []
    for who in timeline.video.project.characters.values_list("pk", flat=True):
        was, now = before.lanes.get(who, []), after.lanes.get(who, [])
        if was == now and who not in meant:
            continue
        slots = records(timeline.slots.filter(character=who))
        held = frames_of(slots)
        spread = subtract([*held, *subtract(now, was)], subtract(was, now))
        # What the answer itself says is the person's latest word.
        settled = subtract(handwork.frames(who), [answer.frames] if who in meant else [])
        wanted = merge([*subtract(spread, settled), *intersect(held, settled)])
        answer.spared += len(subtract(spread, wanted)) + len(subtract(wanted, spread))
        if who == answer.character_id:
            wanted = _honoured(wanted, answer)
        old += slots
        new += redrawn(slots, who, wanted, handwork.slot_ids)
        answer.changes += [
            {"character": who, "start": start, "end": end, "added": added}
            for added, parts in {True: subtract(wanted, held), False: subtract(held, wanted)}.items()
            for start, end in parts
        ]
    put, delete = replacing(old, new)
    draft = Draft(
        str(answer)[:MAX_LABEL_LENGTH], put, delete=delete, give_answers=[answer.number], blind=False
    )
    answer.version = apply_edit(timeline, answer.author, draft)
    answer.changes.sort(key=lambda change: change["start"])
    answer.save(update_fields=["version", "changes", "spared"])


def _honoured(lane: list[Slot], answer: Answer) -> list[Slot]:
    """Naming may have agreed with the answer all along, while the timeline did not."""
    mostly_there = 2 * length(intersect(lane, [answer.frames])) > answer.end - answer.start
    if mostly_there == answer.present:
        return lane
    return merge([*lane, answer.frames]) if answer.present else subtract(lane, [answer.frames])
