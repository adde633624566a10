"""Backing up a server while it runs.

Files are put in place inside transactions, and removed after them. So the rows are frozen, and the files
held by hard links, in one short transaction; the copying then holds nobody up.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from annotations.errors import UserError
from annotations.turns import freeze
from victer_web.backups import manifest
from victer_web.backups.tables import connected, copy_tables, migrate_sqlite, sqlite_in

SMALL_FILES = ("secret-key", "model-choice.json")
UNFINISHED = ("scratch", "uploads")


def back_up(target: Path) -> None:
    if target.exists():
        raise UserError(f"{target} exists already. Name a new folder for the backup.")
    if target.resolve().is_relative_to(settings.MEDIA_ROOT.resolve()):
        raise UserError(f"{target} is inside the media folder. Name a folder elsewhere.")
    _check_tables()
    target.parent.mkdir(parents=True, exist_ok=True)
    held = settings.DATA_DIR / "backing-up"
    with (
        FileLock(settings.DATA_DIR / "backup.lock"),
        tempfile.TemporaryDirectory(prefix=f"{target.name}.unfinished-", dir=target.parent) as outer,
    ):
        draft = Path(outer) / "backup"
        draft.mkdir()
        # A backup that was killed has left its links.
        shutil.rmtree(held, ignore_errors=True)
        try:
            _write(draft, held)
        finally:
            shutil.rmtree(held, ignore_errors=True)
        manifest.seal(draft)
        draft.rename(target)


def _check_tables() -> None:
    executor = MigrationExecutor(connection)
    if connection.vendor != "sqlite" and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise UserError("The database is of another version. Back it up with the one that last served it.")


def _write(draft: Path, held: Path) -> None:
    for name in SMALL_FILES:
        with suppress(FileNotFoundError):
            shutil.copy(settings.DATA_DIR / name, draft)
    with connected("frozen", settings.DATABASES["default"]) as frozen:
        # Most links are made beforehand, so that the transaction has only the latest changes to follow.
        linked = _link_media(held, {})
        with transaction.atomic():
            freeze(frozen)
            _link_media(held, linked)
        _write_rows(frozen, draft)
    for file in _stored_files(held):
        (copy := draft / "media" / Path(file).relative_to(held)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _write_rows(frozen: BaseDatabaseWrapper, draft: Path) -> None:
    with connected("backup", sqlite_in(draft)) as backup:
        if frozen.vendor == "sqlite":
            backup.ensure_connection()
            frozen.connection.backup(backup.connection)
        else:
            migrate_sqlite(draft)
            copy_tables(frozen, backup)
    frozen.connection.rollback()


def _link_media(held: Path, linked: dict[str, int]) -> dict[str, int]:
    """Makes `held` mirror the media folder. `linked`, like the result, has the inode of each file in it."""
    media = settings.MEDIA_ROOT
    present = {entry.path: entry.inode() for entry in _stored_files(media, UNFINISHED)}
    for name, _ in linked.items() - present.items():
        (held / Path(name).relative_to(media)).unlink()
    for name, _ in present.items() - linked.items():
        (link := held / Path(name).relative_to(media)).parent.mkdir(parents=True, exist_ok=True)
        try:
            link.hardlink_to(name)
        except FileNotFoundError:
            del present[name]
    return present


def _stored_files(folder: Path | str, but: tuple[str, ...] = ()) -> Iterator[os.DirEntry[str]]:
    """A folder may vanish at any moment."""
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry
            elif entry.name not in but:
                yield from _stored_files(entry.path)
