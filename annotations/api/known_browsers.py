"""A cookie that says that this browser has signed in to an account before. It lets nobody in."""

from datetime import timedelta

from django.conf import settings
from django.http.response import HttpResponseBase
from rest_framework.request import Request

from annotations.accounts.attempts import limits_for
from annotations.accounts.digests import digest_of, new_secret

REMEMBERED = timedelta(days=365)


def remember_browser(response: HttpResponseBase, username: str) -> None:
    response.set_signed_cookie(
        _cookie(username),
        new_secret(),
        salt=username,
        max_age=REMEMBERED,
        path="/api/session/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def attempt_limits(request: Request, username: str) -> dict[str, int]:
    known = request.get_signed_cookie(_cookie(username), None, salt=username, max_age=REMEMBERED)
    # Uvicorn takes the address from X-Forwarded-For, but only when a proxy that it trusts has sent that.
    return limits_for(username, request.META.get("REMOTE_ADDR", ""), known)


def _cookie(username: str) -> str:
    return f"victer_known_{digest_of(username)[:12]}"
