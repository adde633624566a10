"""Websockets that watch rows of the database, so that a lost message or a reconnect costs nothing."""

import asyncio
from typing import Any, ClassVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from annotations.models import Member, User

NO_ACCESS = 4403


class WatchingConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Sends each of `read`'s messages on connect, and again whenever it changes."""

    poll_seconds: ClassVar[float] = 0.5
    watcher: asyncio.Task[None] | None = None

    def membership(self) -> dict[str, Any]:
        """The filter that finds the members who may watch."""
        raise NotImplementedError

    def may_watch(self, user: User) -> bool:
        return Member.objects.filter(user=user, project__binned_at=None, **self.membership()).exists()

    def read(self) -> dict[int, dict[str, Any]]:
        """A message for each row, by its id."""
        raise NotImplementedError

    def in_path(self, name: str) -> int:
        return int(self.scope["url_route"]["kwargs"][name])

    async def connect(self) -> None:
        if self._from_our_page() and await database_sync_to_async(self._has_access)():
            await self.accept()
            self.watcher = asyncio.create_task(self._watch())
        else:
            await self.close()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """The page has nothing to say."""

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            self.watcher.cancel()

    async def _watch(self) -> None:
        sent: dict[int, dict[str, Any]] = {}
        while (messages := await database_sync_to_async(self._read_if_allowed)()) is not None:
            for row, message in messages.items():
                if sent.get(row) != message:
                    await self.send_json(message)
            sent = messages
            await asyncio.sleep(self.poll_seconds)
        await self.close(NO_ACCESS)

    def _from_our_page(self) -> bool:
        # Stricter than Channels' validator, which would let in a page from any other port of localhost.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        return headers.get(b"origin") in {
            f"{scheme}://{headers.get(b'host')}" for scheme in ("http", "https")
        }

    def _has_access(self) -> bool:
        user, session = self.scope["user"], self.scope["session"]
        return bool(
            user.is_authenticated
            and session.exists(session.session_key)
            # A new password ends the sessions that were begun with the old one.
            and (current := User.objects.filter(pk=user.pk, password=user.password, is_active=True).first())
            and self.may_watch(current)
        )

    def _read_if_allowed(self) -> dict[int, dict[str, Any]] | None:
        return self.read() if self._has_access() else None
