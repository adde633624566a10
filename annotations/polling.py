"""Reading the database twice a second on behalf of any number of sockets, at the cost of one."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from channels.db import database_sync_to_async

POLL_SECONDS = 0.5

T = TypeVar("T")

_gathering: dict[object, tuple[set[int], asyncio.Task[Any]]] = {}


async def next_reading(read: Callable[[set[int]], Mapping[int, T]], wanted: int) -> T | None:
    """What `read` finds for `wanted`, in a call that it shares with all who ask in the meantime."""
    key = asyncio.get_running_loop(), read

    async def read_soon() -> Mapping[int, T]:
        try:
            await asyncio.sleep(POLL_SECONDS)
        finally:
            asked, _ = _gathering.pop(key)
        found: Mapping[int, T] = await database_sync_to_async(read)(asked)
        return found

    if key not in _gathering:
        _gathering[key] = set(), asyncio.create_task(read_soon())
    asked, reading = _gathering[key]
    asked.add(wanted)
    found: Mapping[int, T] = await asyncio.shield(reading)
    return found.get(wanted)
