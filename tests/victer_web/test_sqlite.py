"""What one request may leave behind on a connection that the next one gets."""

import sqlite3
from contextlib import closing

import pytest

from victer_web.backups.tables import connected, sqlite_in
from victer_web.sqlite.base import DatabaseWrapper


@pytest.fixture
def database(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.setattr(DatabaseWrapper, "_spare", None)
    DatabaseWrapper.reuse_connections()
    with django_db_blocker.unblock(), connected("reused", sqlite_in(tmp_path)) as database:
        database.cursor().execute("CREATE TABLE slots AS VALUES (1), (2), (3)")
        yield database


def count(database):
    return database.cursor().execute("SELECT count(*) FROM slots").fetchone()[0]


def test_a_query_left_half_read_does_not_hide_later_writes(database):
    first = database.connection
    half_read = database.cursor().execute("SELECT * FROM slots")
    half_read.fetchone()
    database.close()
    with closing(sqlite3.connect(database.settings_dict["NAME"])) as other, other:
        other.execute("INSERT INTO slots VALUES (4)")

    assert count(database) == 4
    assert database.connection is first


def test_an_unfinished_transaction_ends_with_its_request(database):
    database.cursor().execute("BEGIN IMMEDIATE")
    database.cursor().execute("DELETE FROM slots")
    database.close()

    assert count(database) == 3
