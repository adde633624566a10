"""What Django can't do under ASGI: refuse a body before storing it, and stream a file with Range."""

from pathlib import Path
from urllib.parse import quote, unquote

from django.conf import settings
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annotations.api.errors import error_body
from annotations.api.files import SEND_FILE
from annotations.formats.reading import MAX_IMPORT_BYTES
from annotations.outages import disk_is_full
from annotations.refusals import DISK_FULL

HAND_OVER = "X-Media-Prefix"
"""The request header in which nginx offers to send the media folder's files itself."""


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


class _Stream(FileResponse):
    # Each chunk costs a trip to a thread.
    chunk_size = 2**19


def send_files(app: ASGIApp) -> ASGIApp:
    """Replaces a response that names a file in its SEND_FILE header with that file."""

    async def sending(scope: Scope, receive: Receive, send: Send) -> None:
        named: MutableHeaders | None = None

        async def send_unless_file(message: Message) -> None:
            nonlocal named
            if message["type"] == "http.response.start":
                headers = MutableHeaders(raw=[(name.lower(), value) for name, value in message["headers"]])
                named = headers if SEND_FILE in headers else None
            if named is None:
                await send(message)

        await app(scope, receive, send_unless_file)
        if named is not None:
            await _file_response(named, Headers(scope=scope).get(HAND_OVER))(scope, receive, send)

    return sending


def _file_response(headers: MutableHeaders, prefix: str | None) -> Response:
    path = Path(unquote(headers[SEND_FILE], errors="surrogateescape"))
    del headers[SEND_FILE], headers["content-length"]
    if prefix and path.is_relative_to(settings.MEDIA_ROOT):
        headers["X-Accel-Redirect"] = prefix + quote(bytes(path.relative_to(settings.MEDIA_ROOT)))
        return Response(headers=headers)
    return _Stream(path, headers=headers, media_type=headers["content-type"])
