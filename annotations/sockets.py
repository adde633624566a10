"""Websockets that watch rows of the database, so that a lost message or a reconnect costs nothing."""

import asyncio
import random
from collections.abc import Mapping
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseFault
from django.utils import timezone

from annotations.models import Member, User
from annotations.polling import next_reading

NO_ACCESS, TRY_AGAIN = 4403, 1013
ACCESS_SECONDS = 4

Messages = dict[int, dict[str, Any]]
"""One for each row, by its id."""


class WatchingConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Sends each of its messages on connect, and again whenever it changes."""

    watcher: asyncio.Task[None] | None = None

    def membership(self) -> dict[str, Any]:
        """The filter that finds the members who may watch."""
        raise NotImplementedError

    def may_watch(self, user: User) -> bool:
        return Member.objects.filter(user=user, project__binned_at=None, **self.membership()).exists()

    @classmethod
    def read(cls, watched: set[int]) -> Mapping[int, Messages]:
        """The messages for each of these ids from sockets' paths. One call serves all sockets."""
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
        try:
            async with asyncio.TaskGroup() as tasks:
                telling = tasks.create_task(self._tell())
                # At random, so that sockets which connected together don't all ask at once.
                await asyncio.sleep(random.uniform(0, ACCESS_SECONDS))
                while await database_sync_to_async(self._has_access)():
                    await asyncio.sleep(ACCESS_SECONDS)
                telling.cancel()
        except* DatabaseFault:
            # The page connects again, and then fetches whatever it has missed.
            await self.close(TRY_AGAIN)
        else:
            await self.close(NO_ACCESS)

    async def _tell(self) -> None:
        [watched] = self.scope["url_route"]["kwargs"].values()
        sent: Messages = {}
        messages = (await database_sync_to_async(self.read)({watched})).get(watched, {})
        while True:
            for row, message in messages.items():
                if sent.get(row) != message:
                    await self.send_json(message)
            sent, messages = messages, await next_reading(self.read, watched) or {}

    def _from_our_page(self) -> bool:
        # Stricter than Channels' validator, which would let in a page from any other port of localhost.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        return headers.get(b"origin") in {
            f"{scheme}://{headers.get(b'host')}" for scheme in ("http", "https")
        }

    def _has_access(self) -> bool:
        user, key = self.scope["user"], self.scope["session"].session_key
        return bool(
            user.is_authenticated
            and Session.objects.filter(pk=key, expire_date__gt=timezone.now()).exists()
            # A new password ends the sessions that were begun with the old one.
            and (current := User.objects.filter(pk=user.pk, password=user.password, is_active=True).first())
            and self.may_watch(current)
        )
