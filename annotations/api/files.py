"""Stored files. A view only authorises; the gateway in front of Django streams the file, with Range."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from django.db.models import Model
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema

SEND_FILE = "X-Send-File"

View = TypeVar("View", bound=Callable[..., Any])


def send_file(path: Path, content_type: str, save_as: str = "") -> HttpResponse:
    if not path.is_file():
        raise Http404
    headers = {SEND_FILE: quote(bytes(path)), "Cache-Control": "private, max-age=3600"}
    if save_as:
        headers["Content-Disposition"] = str(content_disposition_header(True, save_as))
    return HttpResponse(content_type=content_type, headers=headers)


def file_url(route: str, row: Model, version: str) -> str:
    """`version` changes with the file's content, so that browsers can keep what they have fetched."""
    return f"{_path_with_gap(route).format(row.pk)}?v={version}"


@cache
def _path_with_gap(route: str) -> str:
    """Reversing a route for each file would take a third of a long list's time."""
    return reverse(route, args=[0]).replace("/0/", "/{}/")


def answers_with_file(*content_types: str) -> Callable[[View], View]:
    return extend_schema(responses={(200, each): OpenApiTypes.BINARY for each in content_types})
