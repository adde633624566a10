"""Refusing a body that is too large, which Django would store before any view saw it."""

from django.conf import settings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annotations.api.errors import error_body
from annotations.formats.reading import MAX_IMPORT_BYTES
from annotations.outages import disk_is_full
from annotations.refusals import DISK_FULL


def _body_limit(path: str) -> int:
    if path.startswith("/api/uploads/"):
        return settings.MAX_CHUNK_BYTES
    if path.startswith("/api/timelines/") and "/import/" in path:
        return MAX_IMPORT_BYTES + 2**20
    if path == "/api/characters/import/":
        return settings.MAX_ARCHIVE_BYTES
    return settings.MAX_PICTURE_BYTES if path == "/api/faces/" else settings.MAX_REQUEST_BYTES


def limit_bodies(app: ASGIApp) -> ASGIApp:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        limit = _body_limit(scope["path"])
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            # Told that the client has gone, Django drops the body and leaves the answer to us.
            return message if received <= limit else {"type": "http.disconnect"}

        announced = int(Headers(scope=scope).get("content-length", 0))
        if announced <= limit:
            try:
                await app(scope, receive_within_limit, send)
            except OSError as error:
                # Django keeps a large body in a temporary file.
                if not disk_is_full(error):
                    raise
                await JSONResponse(error_body(DISK_FULL, "disk_full"), 507)(scope, receive, send)
        if max(announced, received) > limit:
            detail = f"That is larger than the limit of {limit // 2**20} MiB for one request."
            await JSONResponse(error_body(detail, "too_large"), 413)(scope, receive, send)

    return limited
