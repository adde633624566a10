"""Restoring a backup, of this version or an earlier one, to an empty data folder and an empty database."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Q

from annotations.errors import UserError
from annotations.models import Project, Upload, User, Worker
from victer_web.backups import manifest
from victer_web.backups.making import SMALL_FILES
from victer_web.backups.tables import connected, copy_tables, migrate_sqlite, sqlite_in


def restore(backup: Path) -> None:
    """All or nothing. No server may be running."""
    if not (backup / manifest.NAME).is_file():
        raise UserError(f"{backup} is not a finished backup: it has no {manifest.NAME}.")
    _check_empty()
    copy = settings.DATA_DIR / "restoring"
    shutil.rmtree(copy, ignore_errors=True)
    try:
        _copy_files(backup, copy)
        manifest.check(copy, backup)
        with connected("backup", sqlite_in(copy)) as rows:
            _check_version(rows, backup)
            rows.close()
            migrate_sqlite(copy)
            _put_in_place(rows, copy)
    finally:
        shutil.rmtree(copy, ignore_errors=True)


def _check_empty() -> None:
    if User.objects.exists() or Project._base_manager.exists():
        where = settings.DATA_DIR if connection.vendor == "sqlite" else "The database in DATABASE_URL"
        raise UserError(f"{where} holds accounts or projects, and is left as it is. Restore to a new one.")
    if any(path.is_file() for path in settings.MEDIA_ROOT.rglob("*")):
        raise UserError(f"{settings.MEDIA_ROOT} holds files, and is left as it is. Restore to a new folder.")


def _copy_files(backup: Path, copy: Path) -> None:
    """Not `copytree`, which would carry over a read-only backup's permissions, and go on past a full disk."""
    for path in [path for path in backup.rglob("*") if path.is_file()]:
        (target := copy / path.relative_to(backup)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)


def _check_version(rows: BaseDatabaseWrapper, backup: Path) -> None:
    loader = MigrationLoader(rows)
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise UserError(f"{backup} was made by a later version of ViCTer Web. Upgrade, then restore it.")


@transaction.atomic
def _put_in_place(rows: BaseDatabaseWrapper, copy: Path) -> None:
    copy_tables(rows, connection)
    connection.check_constraints()
    # A backup holds no upload's bytes, so a sender must not be told to go on from them.
    Upload.objects.filter(Q(video=None) | Q(offset__lt=F("length"))).delete()
    Worker.objects.all().delete()
    # The media folder itself may be a mount, or one that nginx has open.
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    for folder in (copy / "media").glob("*"):
        shutil.rmtree(settings.MEDIA_ROOT / folder.name, ignore_errors=True)
        folder.replace(settings.MEDIA_ROOT / folder.name)
    for name in SMALL_FILES:
        if (copy / name).exists():
            (copy / name).replace(settings.DATA_DIR / name)
