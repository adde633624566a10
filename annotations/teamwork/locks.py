"""Who may change a timeline, as it stands."""

from annotations.accounts.roles import Role
from annotations.models import Member, Timeline, User
from annotations.refusals import LockedError

Kind, Status = Timeline.Kind, Timeline.Status


def holds(user: User, role: Role, timeline: Timeline) -> bool:
    project = timeline.video.project_id
    return Member.objects.filter(user=user, project=project, role__in=role.and_above).exists()


def check_editable(timeline: Timeline, author: User | None = None, changes_cuts: bool = False) -> None:
    """Without an `author`, only approval stands in the way. Call it inside the edit's transaction."""
    if reason := why_locked(timeline, author):
        raise LockedError(reason)
    # All of a video's timelines share its cuts.
    if changes_cuts and (reason := why_locked(timeline.video.timelines.get(kind=Kind.TRUTH), None)):
        raise LockedError(f"The cuts belong to the ground truth. {reason}")


def why_locked(timeline: Timeline, user: User | None) -> str:
    """Empty if an annotator like `user` may edit it."""
    video = timeline.video
    if timeline.status == Status.APPROVED:
        way = "Restore it from the bin and reopen it first" if video.binned_at else "A reviewer can reopen it"
        return f"The ground truth of {video.name} is approved, and so locked. {way}."
    if user and timeline.kind == Kind.EARLIER and timeline.version:
        return "Earlier ground truth is kept as it was."
    if not user or timeline.kind not in (Kind.TRUTH, Kind.ANNOTATION):
        return ""
    reason = ""
    if timeline.annotator_id not in (None, user.pk):
        reason = f"This is {timeline.annotator}'s to mark."
    elif timeline.status == Status.SUBMITTED:
        reason = "This is submitted, and waits for a reviewer."
    elif timeline.kind == Kind.TRUTH and video.timelines.filter(kind=Kind.ANNOTATION).exists():
        reason = "A reviewer settles this ground truth from the annotators' own timelines."
    # A reviewer who mended an independent annotation would spoil its agreement with the others.
    return "" if reason and timeline.kind == Kind.TRUTH and holds(user, Role.REVIEWER, timeline) else reason
