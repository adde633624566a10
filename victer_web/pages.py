"""What Django answers outside the API."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from annotations.api.errors import NOT_FOUND, error_body
from annotations.refusals import DATABASE_AWAY, UNEXPECTED


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
    except OperationalError:
        return JsonResponse(error_body(DATABASE_AWAY, "unavailable"), status=503)
    return JsonResponse({"status": "ok"})


@csrf_exempt
@require_safe
@cache_control(no_cache=True)
def front_end(request: HttpRequest) -> HttpResponse:
    """The one page, whatever the path: the front end does its own routing."""
    page = Path(settings.STATIC_ROOT) / "app" / "index.html"
    if not page.exists():
        advice = "The front end has not been built. Run `make setup`, then start the server again."
        return HttpResponse(advice, content_type="text/plain", status=503)
    return HttpResponse(page.read_bytes())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request is malformed or too large."
    if isinstance(exception, DisallowedHost):
        detail = "This server does not answer to that name. Add it to VICTER_ALLOWED_HOSTS."
    return JsonResponse(error_body(detail, "bad_request"), status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return JsonResponse(error_body(NOT_FOUND, "not_found"), status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    return JsonResponse(error_body(UNEXPECTED, "server_error"), status=500)
