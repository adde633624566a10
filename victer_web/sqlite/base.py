"""SQLite, with connections that outlast a request: a new one reads the whole schema and plans each query."""

import sqlite3
from contextlib import suppress
from queue import Empty, Full, LifoQueue
from typing import Any, ClassVar
from weakref import WeakSet

from django.db.backends.sqlite3 import base

MOST_SPARE = 8


class DatabaseWrapper(base.DatabaseWrapper):
    _spare: ClassVar[LifoQueue[sqlite3.Connection] | None] = None

    @classmethod
    def reuse_connections(cls) -> None:
        """For a process with one database. Django keeps them by thread, and each request has a new thread."""
        cls._spare = LifoQueue(MOST_SPARE)

    def get_new_connection(self, conn_params: Any) -> Any:
        self._cursors = WeakSet[sqlite3.Cursor]()
        with suppress(Empty):
            if self._spare:
                return self._spare.get_nowait()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: Any = None) -> Any:
        self._cursors.add(cursor := super().create_cursor(name))
        return cursor

    def _close(self) -> None:
        if self._spare and not (self.connection.in_transaction or self.in_atomic_block):
            # One that was left half read would show the next request the rows as they were.
            for cursor in list(self._cursors):
                cursor.close()
            with suppress(Full):
                self._spare.put_nowait(self.connection)
                return
        with self.wrap_database_errors:
            self.connection.close()
