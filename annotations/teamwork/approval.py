"""From draft to submitted, and then to approved or sent back."""

from django.db import models, transaction

from annotations.accounts.roles import Role
from annotations.editing import lock
from annotations.errors import UserError
from annotations.models import Timeline, User
from annotations.refusals import ConflictError, ForbiddenError
from annotations.teamwork.locks import holds, why_locked
from annotations.teamwork.settling import check_all_submitted

Kind, Status = Timeline.Kind, Timeline.Status


class Move(models.TextChoices):
    SUBMIT = "submit"
    WITHDRAW = "withdraw"
    SEND_BACK = "send_back"
    APPROVE = "approve"
    REOPEN = "reopen"


_LEADS_TO = {
    Move.SUBMIT: Status.SUBMITTED,
    Move.WITHDRAW: Status.DRAFT,
    Move.SEND_BACK: Status.SENT_BACK,
    Move.APPROVE: Status.APPROVED,
    Move.REOPEN: Status.DRAFT,
}


def moves_for(timeline: Timeline, user: User) -> list[Move]:
    if timeline.kind not in (Kind.TRUTH, Kind.ANNOTATION) or not holds(user, Role.ANNOTATOR, timeline):
        return []
    is_truth, reviews = timeline.kind == Kind.TRUTH, holds(user, Role.REVIEWER, timeline)
    # Ground truth that nobody has settled yet is empty, and must not pass for a video with nobody in it.
    if is_truth and not timeline.version and timeline.video.timelines.filter(kind=Kind.ANNOTATION).exists():
        return []
    submitted, approved = timeline.status == Status.SUBMITTED, timeline.status == Status.APPROVED
    settled = timeline.video.timelines.filter(status=Status.APPROVED).exists()
    last = timeline.handovers.first()
    possible = {
        # A reviewer hands in what its annotator has left behind.
        Move.SUBMIT: timeline.status in Timeline.OPEN and (reviews or not why_locked(timeline, user)),
        # Not an annotation: whoever has submitted one has been able to see the others.
        Move.WITHDRAW: submitted and is_truth and last is not None and last.author_id == user.pk,
        Move.SEND_BACK: submitted and reviews and not settled,
        Move.APPROVE: is_truth and reviews and not approved,
        Move.REOPEN: approved and reviews,
    }
    return [move for move in Move if possible[move]]


@transaction.atomic
def hand_over(timeline: Timeline, user: User, move: Move, version: int, message: str = "") -> None:
    """`version` is the one that `user` has seen."""
    lock(timeline)
    if move not in moves_for(timeline, user):
        status = Status(timeline.status).label.lower()
        raise ForbiddenError(f"You can't {move.replace('_', ' ')} this timeline, whose status is {status}.")
    if move in (Move.SUBMIT, Move.APPROVE):
        _check_finished(timeline, version)
    if move == Move.APPROVE:
        check_all_submitted(timeline)
    if move == Move.SEND_BACK and not (message or timeline.comments.filter(resolved=False).exists()):
        raise UserError("Say what to change: write a message, or pin a comment to a frame.")
    timeline.status = _LEADS_TO[move]
    timeline.save(update_fields=["status"])
    timeline.handovers.create(status=timeline.status, version=timeline.version, author=user, message=message)


def _check_finished(timeline: Timeline, version: int) -> None:
    if version != timeline.version:
        raise ConflictError("It was edited a moment ago. Look at it again first.")
    if timeline.coverage().provisional:
        raise UserError("Nothing is marked as done yet. Mark what is finished, so that the rest won't count.")
