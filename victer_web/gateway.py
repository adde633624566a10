"""What Django can't do under ASGI: refuse a body before storing it, and stream a file with Range."""

from urllib.parse import unquote

from django.conf import settings
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annotations.api.errors import error_body
from annotations.api.files import SEND_FILE
from annotations.formats.reading import MAX_IMPORT_BYTES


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
            await app(scope, receive_within_limit, send)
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
            path = unquote(named[SEND_FILE], errors="surrogateescape")
            del named[SEND_FILE], named["content-length"]
            await _Stream(path, headers=named, media_type=named["content-type"])(scope, receive, send)

    return sending
