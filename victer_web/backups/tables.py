"""Copying every row from one database to another, as it is."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.utils import ConnectionHandler

from annotations.errors import UserError
from victer_web import services

BATCH = 2000


@contextmanager
def connected(alias: str, config: dict[str, Any]) -> Iterator[BaseDatabaseWrapper]:
    """A further connection, which queries can name."""
    connections[alias] = connection = ConnectionHandler({"default": {}, alias: config})[alias]
    try:
        yield connection
    finally:
        connection.close()
        del connections[alias]


def sqlite_in(folder: Path) -> dict[str, Any]:
    return services.database("", folder)


def migrate_sqlite(folder: Path) -> None:
    """In a process of its own, since data migrations write to the default database."""
    environment = os.environ | {"VICTER_DATA_DIR": str(folder), "DATABASE_URL": ""}
    command = [sys.executable, "-P", "-m", "django", "migrate", "--skip-checks"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode:
        raise UserError(f"The backup's database can't be prepared: {result.stderr.strip().splitlines()[-1]}")


def copy_tables(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces all rows of `target`. Both must have today's tables."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    emptying = target.ops.sql_flush(no_style(), [model._meta.db_table for model in models])
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for statement in emptying:
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Not by saving instances, which would send signals and renew their times."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
