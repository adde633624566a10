"""Writing a project's archive."""

import json
from base64 import b64encode
from importlib.metadata import version
from pathlib import Path

from django.db import transaction
from django.db.models import Model

from annotations.formats.dataset_layout import json_bytes
from annotations.models import Face, Job, Project, User
from tracking.archives.contents import FORMAT_VERSION, HEADER_FILE, JOBS, TABLES, Table
from tracking.exports.models import Export
from tracking.exports.steps import Share, split_progress
from tracking.exports.zips import Packer
from tracking.runs import bases_holding
from tracking.wording import holdings


def write_archive(export: Export, target: Path, progress: Share) -> str:
    project, files = export.project, dict[str, Path]()
    named: dict[type[Model], set[int]] = {Job: set(), User: set()}
    # One moment's rows. Their files never change, so they can be copied afterwards.
    with transaction.atomic():
        # Faces from a video in the bin stay behind, and so do their embeddings.
        faces = Face.with_binned.filter(character__project=project, video__binned_at__isnull=False)
        binned = set(faces.values_list("pk", flat=True))
        left_behind = bases_holding(project.pk, lambda face: face in binned)
        for table in sorted(TABLES, key=lambda table: table is JOBS):
            files[table.rows_file] = target.with_name(f"{table.name}.jsonl")
            _write_rows(table, project, files[table.rows_file], named)
            for row in table.rows(project) if table.has_files else ():
                for path in sorted(set(filter(Path.is_file, row.folder.rglob("*"))) - left_behind):
                    files[f"files/{table.name}/{row.pk}/{path.relative_to(row.folder).as_posix()}"] = path
        authors = dict(User.objects.filter(pk__in=named[User]).values_list("pk", "username"))
        summary = holdings(project)

    parts = split_progress(progress, [path.stat().st_size for path in files.values()])
    with Packer(target, Path(export.name).stem) as packer:
        header = {
            "format_version": FORMAT_VERSION,
            "written_by": version("victer-web"),
            "authors": authors,
            "files": len(files),
        }
        packer.add(HEADER_FILE, json_bytes(header))
        for (name, path), part in zip(files.items(), parts, strict=True):
            packer.copy(name, path, part)
    return f"The whole project, with {summary}"


def _write_rows(table: Table, project: Project, path: Path, named: dict[type[Model], set[int]]) -> None:
    """Adds to `named` the jobs and users that the rows point at."""
    fields = table.fields
    pointers = {
        name: ids
        for name, field in fields.items()
        for model, ids in named.items()
        if field.related_model is model
    }
    with path.open("w", encoding="utf-8") as file:
        for row in table.rows(project).values(*fields).iterator(100):
            # A face that was cut from a video in the bin stays behind with it.
            if row.get("portrait") and not Face.objects.filter(pk=row["portrait"]).exists():
                row["portrait"] = None
            if table is not JOBS or row["id"] in named[Job]:
                file.write(json.dumps(row, default=_as_text) + "\n")
                for name, ids in pointers.items():
                    ids.add(row[name])


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
