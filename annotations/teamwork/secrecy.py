"""What keeps independent annotators independent."""

from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet

from annotations.accounts.roles import Role
from annotations.models import Member, Timeline, User

Kind = Timeline.Kind


def open_annotations() -> QuerySet[Timeline]:
    return Timeline.objects.filter(kind=Kind.ANNOTATION, status__in=Timeline.OPEN)


def videos_marked_alone(user: User) -> QuerySet[Timeline, Any]:
    """The ids of the videos for which `user` has an annotation yet to submit."""
    return open_annotations().filter(annotator=user).values_list("video", flat=True)


def reviewed_by(user: User) -> QuerySet[Member, Any]:
    """The ids of the projects in which `user` is at least a reviewer."""
    return user.memberships.filter(role__in=Role.REVIEWER.and_above).values_list("project", flat=True)


def kept_from(user: User) -> QuerySet[Timeline]:
    """Whoever marks a video alone sees nobody else's marks in it, and only reviewers see theirs."""
    return _query_for(user).all()


@lru_cache(maxsize=1024)
def _query_for(user: User) -> QuerySet[Timeline]:
    """The query, and never its result: building it took a sixth of an edit's time."""
    alone = Q(kind__in=(Kind.TRUTH, Kind.EARLIER, Kind.ANNOTATION), video__in=videos_marked_alone(user))
    unsubmitted = Q(pk__in=open_annotations().exclude(video__project__in=reviewed_by(user)))
    return Timeline.objects.filter(alone | unsubmitted).exclude(annotator=user)
