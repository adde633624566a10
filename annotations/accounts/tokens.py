"""Personal tokens. They are long and random, so a plain hash keeps them as safe as a slow one would."""

import hashlib
import secrets

from django.utils import timezone

from annotations.models import Token, User

# Tells a person, or a scanner of leaked secrets, what the token is for.
PREFIX = "victer_"


def create_token(user: User, name: str) -> tuple[Token, str]:
    """The row, and the secret that only this call ever knows."""
    secret = PREFIX + secrets.token_urlsafe(32)
    return user.tokens.create(name=name, digest=_digest(secret)), secret


def use_token(secret: str) -> Token | None:
    token = Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    # By the day, so that a script that only reads doesn't wait for the database's writers.
    if token and token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
