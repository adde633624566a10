"""Personal tokens."""

from django.utils import timezone

from annotations.accounts.digests import digest_of, new_secret
from annotations.models import Token, User

# Tells a person, or a scanner of leaked secrets, what the token is for.
PREFIX = "victer_"


def create_token(user: User, name: str) -> tuple[Token, str]:
    """The row, and the secret that only this call ever knows."""
    secret = PREFIX + new_secret()
    return user.tokens.create(name=name, digest=digest_of(secret)), secret


def use_token(secret: str) -> Token | None:
    token = (
        Token.objects.select_related("user").filter(digest=digest_of(secret), user__is_active=True).first()
    )
    # By the day, so that a script that only reads doesn't wait for the database's writers.
    if token and token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token
