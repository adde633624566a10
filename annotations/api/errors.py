"""Every refusal has one shape: a sentence for the user, a code for the program, and any faults by field."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response

from annotations.errors import UserError
from annotations.outages import database_is_away, disk_is_full
from annotations.refusals import (
    DATABASE_AWAY,
    DISK_FULL,
    ConflictError,
    ForbiddenError,
    LockedError,
    TooLargeError,
    TooManyAttemptsError,
)

NOT_FOUND = "That doesn't exist, was deleted, or is in a project that you are not a member of."


def error_body(detail: str, code: str) -> dict[str, Any]:
    return {"detail": detail, "code": code}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """None leaves the error to Django, which logs it and answers 500."""
    match error:
        case _ if disk_is_full(error):
            return Response(error_body(DISK_FULL, "disk_full"), 507)
        case _ if database_is_away(error):
            return Response(error_body(DATABASE_AWAY, "unavailable"), 503)
        case ConflictError():
            return Response(error_body(str(error), "conflict"), 409)
        case TooLargeError():
            return Response(error_body(str(error), "too_large"), 413)
        case ForbiddenError():
            return Response(error_body(str(error), "forbidden"), 403)
        case LockedError():
            return Response(error_body(str(error), "locked"), 423)
        case TooManyAttemptsError():
            wait = {"Retry-After": str(error.seconds)}
            return Response(error_body(str(error), "too_many_attempts"), 429, headers=wait)
        case UserError():
            return Response(error_body(str(error), "invalid"), 400)
        case Http404() | ObjectDoesNotExist():
            return Response(error_body(NOT_FOUND, "not_found"), 404)
        case exceptions.ValidationError():
            return Response(_invalid_fields(error.detail), 400)
        case exceptions.APIException():
            headers = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else None
            return Response(
                error_body(str(error.detail), error.default_code), error.status_code, headers=headers
            )
    return None


def _invalid_fields(faults: Any) -> dict[str, Any]:
    fields = {name: list(_messages(detail)) for name, detail in faults.items()}
    name, messages = next(iter(fields.items()))
    words = name.replace("_", " ")
    # "This password is too short" needs no label.
    named = name == "non_field_errors" or f" {words} " in f" {messages[0].lower()}"
    label = "" if named else f"{words.capitalize()}: "
    return error_body(label + messages[0], "invalid") | {"fields": fields}


def _messages(detail: Any) -> Iterator[str]:
    if isinstance(detail, str):
        yield str(detail)
    else:
        for part in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(part)
