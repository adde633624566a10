"""Giving videos to annotators. One marks the ground truth itself; several each get an annotation."""

from collections.abc import Collection

from django.db import transaction

from annotations.accounts.roles import Role
from annotations.errors import UserError
from annotations.models import Project, Timeline, User, Video
from annotations.teamwork.locks import check_editable
from annotations.teamwork.settling import settle_from
from annotations.videos import require_ready

Kind, Status = Timeline.Kind, Timeline.Status


@transaction.atomic
def assign(videos: Collection[Video], annotators: Collection[int]) -> None:
    """Adds these users, by id, to whoever has each video already."""
    for video in sorted(set(videos), key=lambda each: each.pk):
        require_ready(video)
        able = video.project.memberships.filter(user__in=annotators, role__in=Role.ANNOTATOR.and_above)
        if able.count() < len(set(annotators)):
            raise UserError(f"{video.name} can only go to its project's annotators, reviewers and owners.")
        _assign(video, set(annotators))


def _assign(video: Video, annotators: set[int]) -> None:
    truth = video.timelines.get(kind=Kind.TRUTH)
    check_editable(truth)
    present = set(video.timelines.filter(kind=Kind.ANNOTATION).values_list("annotator", flat=True))
    first = truth.annotator_id
    everyone = annotators | ({first} if first else set())
    if len(everyone) == 1 and not present:
        truth.annotator_id = everyone.pop()
    else:
        for annotator in sorted(everyone - present):
            own = video.timelines.create(kind=Kind.ANNOTATION, annotator_id=annotator)
            if annotator == first and truth.version:
                settle_from(own, own.annotator, [truth], "Carry on from the ground truth")
                Timeline.objects.filter(pk=own.pk).update(status=truth.status)
        truth.annotator, truth.status = None, Status.DRAFT
    truth.save(update_fields=["annotator", "status"])


@transaction.atomic
def unassign(timeline: Timeline) -> None:
    """Ground truth keeps its marks. An annotation is deleted."""
    check_editable(timeline.video.timelines.get(kind=Kind.TRUTH))
    if timeline.kind == Kind.ANNOTATION:
        timeline.delete()
    else:
        timeline.annotator = None
        timeline.save(update_fields=["annotator"])


def release_work(project: Project, user: User) -> None:
    """For someone who can no longer mark. An annotation that they began stays, for a reviewer to judge."""
    theirs = Timeline.objects.filter(video__project=project, annotator=user, status__in=Timeline.OPEN)
    theirs.filter(kind=Kind.TRUTH).update(annotator=None)
    theirs.filter(version=0).delete()
