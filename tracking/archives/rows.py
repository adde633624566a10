"""An archive's rows into the database, each value checked and each id replaced."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import models
from django.db.models import Field, Model

from annotations.models import Project, User
from tracking.archives.contents import Table
from tracking.archives.ids import Ids
from tracking.archives.shapes import NUMBER, TEXT, WHOLE

MAX_ROW_BYTES = 256 * 2**20
_BATCH_BYTES = 2**16


class Loader:
    """No signal is sent, so rows come back exactly as they were."""

    def __init__(self, project: Project, ids: Ids) -> None:
        self._project, self._ids = project, ids
        self._loaded: set[type[Model]] = {User}
        self._later: list[tuple[Table, int, Field[Any, Any], int]] = []

    def load(self, table: Table, path: Path) -> Iterator[tuple[list[Any], int]]:
        """Yields each batch of rows once it is in, and how many of the file's bytes it was."""
        known, fields = self._ids.of[table.model], table.fields
        # Saving a row sets these to now.
        stamps = [
            name
            for name, field in fields.items()
            if getattr(field, "auto_now_add", False) or getattr(field, "auto_now", False)
        ]
        for batch, size in _batches(path):
            values = [self._values(table, fields, record) for record in batch]
            rows = [table.model(**each) for each in values]
            if table.model is Project:
                [only] = values
                Project.objects.filter(pk=self._project.pk).update(**only)
                rows[0].pk = self._project.pk
            else:
                table.model._base_manager.bulk_create(rows)
            for record, row, own in zip(batch, rows, values, strict=True):
                if known.setdefault(old := WHOLE(record[table.pk], self._ids), row.pk) != row.pk:
                    raise ValueError(f"two rows have the id {old}")
                vars(row).update({name: own[name] for name in stamps})
            if stamps:
                table.model._base_manager.bulk_update(rows, stamps)
            yield rows, size
        self._loaded.add(table.model)

    def finish(self) -> Iterator[None]:
        """Sets, one at a time, the keys that pointed at rows yet to be loaded."""
        for table, old, field, target in self._later:
            row = table.model._base_manager.filter(pk=self._ids.of[table.model][old])
            row.update(**{field.attname: self._key(field, target)})
            yield

    def _values(
        self, table: Table, fields: "dict[str, Field[Any, Any]]", record: dict[str, Any]
    ) -> dict[str, Any]:
        """A field that the record lacks is newer than the archive, and gets its default."""
        values: dict[str, Any] = {}
        for name, value in record.items():
            field = fields[name]
            # Keys that name files are made anew: the project may be on this server already.
            if isinstance(field, models.AutoField) or (field.unique and isinstance(field, models.UUIDField)):
                continue
            if value is None and field.null:
                values[field.attname] = None
            elif field.is_relation and field.related_model not in self._loaded:
                self._later.append((table, record[table.pk], field, value))
            elif field.is_relation:
                values[field.attname] = self._key(field, value)
            elif isinstance(field, models.JSONField):
                values[name] = table.json[name](value, self._ids)
            else:
                values[name] = self._plain(field, value)
        return values

    def _key(self, field: "Field[Any, Any]", old: int) -> int:
        assert isinstance(field.related_model, type)
        if old not in self._ids.of[field.related_model]:
            raise ValueError(f"{field.name} {old} is not in the archive")
        return self._ids.of[field.related_model][old]

    def _plain(self, field: "Field[Any, Any]", raw: Any) -> Any:
        value = field.to_python(raw)
        field.run_validators(value)
        if field.choices and not (field.blank and value == "") and value not in dict(field.flatchoices):
            raise ValueError(f"{field.name} can't be {str(value)[:40]!r}")
        if isinstance(value, str | float):
            (TEXT if isinstance(value, str) else NUMBER)(value, self._ids)
        return value


def _batches(path: Path) -> Iterator[tuple[list[dict[str, Any]], int]]:
    """By size, since one edit may hold as much as 100,000 slots."""
    with path.open("rb") as file:
        while lines := (file.read(_BATCH_BYTES) + file.readline(MAX_ROW_BYTES)):
            yield list(map(json.loads, lines.splitlines())), len(lines)
