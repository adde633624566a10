"""Links that let people join a project, with an account or by making one."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotations.accounts.digests import digest_of, new_secret
from annotations.accounts.roles import Role
from annotations.errors import UserError
from annotations.models import Invitation, Project, User

LIFETIME = timedelta(days=7)
DEAD_LINK = "This invitation has been used, withdrawn or left too long. Ask for a new one."


def invite(project: Project, author: User, role: Role, uses_left: int = 1) -> str:
    """Returns the link's secret, which only this call ever knows."""
    secret = new_secret()
    project.invitations.create(
        author=author,
        role=role,
        uses_left=uses_left,
        digest=digest_of(secret),
        expires_at=timezone.now() + LIFETIME,
    )
    return secret


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now(), project__binned_at=None)


def find_invitation(secret: str) -> Invitation:
    if not (invitation := open_invitations().filter(digest=digest_of(secret)).first()):
        raise UserError(DEAD_LINK)
    return invitation


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Someone who is a member already keeps their role, and leaves the link to whom it was meant for."""
    _, joined = invitation.project.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    unused = Invitation.objects.filter(pk=invitation.pk, uses_left__gt=0)
    if joined and not unused.update(uses_left=F("uses_left") - 1):
        raise UserError(DEAD_LINK)


def accept_as_newcomer(invitation: Invitation, username: str, password: str) -> User:
    # Hashing is slow on purpose, and every editor would wait for it inside the transaction.
    fields = {"username": username, "password": make_password(password)}
    with transaction.atomic():
        # Names that differ only in letter case would pass for each other in the history.
        user, created = User.objects.get_or_create(username__iexact=username, defaults=fields)
        if not created:
            raise UserError(f"There is already an account called {user}. Sign in, or choose another name.")
        accept(invitation, user)
    return user
