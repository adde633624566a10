"""Changing a password, and resetting one by a link that is handed over, since a server may have no mail."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotations.accounts.digests import digest_of, new_secret
from annotations.accounts.roles import Role
from annotations.errors import UserError
from annotations.models import PasswordReset, User
from annotations.refusals import ForbiddenError

LIFETIME = timedelta(days=1)
DEAD_LINK = "This link has been used, replaced or left too long. Ask for a new one."


def may_reset(owner: User, user: User) -> bool:
    """Only if the account leads to nothing that `owner` doesn't own already, in the bin or out of it."""
    owned = owner.memberships.filter(role=Role.OWNER).values("project")
    inside = user.memberships.exists() and not user.memberships.exclude(project__in=owned).exists()
    return inside and not user.is_superuser


def start_reset(user: User, author: User | None) -> str:
    """Returns the link's secret. No `author` is whoever runs the server, who may reset any password."""
    if author == user:
        raise ForbiddenError("Change your own password from the account menu.")
    if author and not may_reset(author, user):
        raise ForbiddenError(
            f"The account of {user} reaches beyond your projects. "
            "Whoever runs the server can make the link, with `victer reset-password`."
        )
    secret = new_secret()
    fields = {"author": author, "digest": digest_of(secret), "expires_at": timezone.now() + LIFETIME}
    PasswordReset.objects.update_or_create(user=user, defaults=fields)
    return secret


def find_reset(secret: str) -> PasswordReset:
    current = PasswordReset.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    reset = current.filter(digest=digest_of(secret)).first()
    # The user may have joined another project since the link was made.
    if not reset or (reset.author and not may_reset(reset.author, reset.user)):
        raise UserError(DEAD_LINK)
    return reset


def finish_reset(reset: PasswordReset, password: str) -> None:
    """Whoever knew the old password is shut out: sessions end, and tokens are revoked."""
    user = reset.user
    user.set_password(password)
    with transaction.atomic():
        if not PasswordReset.objects.filter(digest=reset.digest).delete()[0]:
            raise UserError(DEAD_LINK)
        user.save(update_fields=["password"])
        user.tokens.all().delete()


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    PasswordReset.objects.filter(user=user).delete()
