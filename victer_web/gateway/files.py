"""Streaming a file with Range, which Django would read whole."""

from pathlib import Path
from urllib.parse import quote, unquote

from django.conf import settings
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annotations.api.files import SEND_FILE

HAND_OVER = "X-Media-Prefix"
"""The request header in which nginx offers to send the media folder's files itself."""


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
