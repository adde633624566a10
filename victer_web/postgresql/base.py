"""PostgreSQL, made to keep SQLite's promises, so that each rule is written once and holds on both."""

import re
from typing import Any

import psycopg
from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap
from psycopg.types.string import StrDumperUnknown
from psycopg_pool import ConnectionPool

from annotations.turns import only_video

_INTEGERS = ("IntegerField", "SmallIntegerField", "PositiveIntegerField", "PositiveSmallIntegerField")
_WIDE_COLUMNS = dict.fromkeys(_INTEGERS, "bigint") | {"CharField": "varchar"}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _storable(value: Any) -> Any:
    """PostgreSQL's text can't hold NUL or half a character. Each becomes the sign for an unreadable one."""
    match value:
        case str():
            return _UNSTORABLE.sub("\ufffd", value)
        case dict():
            return {_storable(key): _storable(each) for key, each in value.items()}
        case list() | tuple():
            return [_storable(each) for each in value]
    return value


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(_storable(obj))


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: Any) -> Any:
        return super().adapt_json_value(_storable(value), encoder)

    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        return (0 if internal_type.startswith("Positive") else -(2**63), 2**63 - 1)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    # Numbers have 64 bits and text has any length. The limits that users meet are the API's.
    data_types = base.DatabaseWrapper.data_types | _WIDE_COLUMNS

    def get_connection_params(self) -> dict[str, Any]:
        params = super().get_connection_params()
        params["context"] = adapters = AdaptersMap(params["context"])
        adapters.register_dumper(str, _TextDumper)
        return params

    def get_new_connection(self, conn_params: Any) -> Any:
        """After a restart every pooled connection is dead. The pool's own check waits between each."""
        connection = super().get_new_connection(conn_params)
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            self.pool.drain()
            self.pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Transactions take turns, so whatever one has read still holds when it writes."""
        super().set_autocommit(autocommit, *args, **kwargs)
        if autocommit:
            return
        video = only_video.get()
        beside_others = "pg_advisory_xact_lock_shared(0), " if video else ""
        try:
            with self.wrap_database_errors:
                self.connection.execute(f"SELECT {beside_others}pg_advisory_xact_lock(%s)", [video or 0])
        except BaseException:
            self.close()
            raise
