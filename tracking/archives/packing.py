"""Writing a project's archive."""

import json
from base64 import b64encode
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model

from annotations.formats.dataset_layout import json_bytes
from annotations.models import Face, Job, Project, User
from annotations.turns import at_one_moment
from tracking.archives.contents import FORMAT_VERSION, HEADER_FILE, JOBS, TABLES, Table
from tracking.exports.models import Export
from tracking.exports.steps import Share, split_progress
from tracking.exports.zips import Packer
from tracking.runs import bases_holding
from tracking.wording import holdings


def write_archive(export: Export, target: Path, progress: Share) -> str:
    project, held = export.project, target.with_name("held")
    named: dict[type[Model], set[int]] = {Job: set(), User: set()}
    with at_one_moment():
        # Faces from a video in the bin stay behind, and so do their embeddings.
        faces = Face.with_binned.filter(character__project=project, video__binned_at__isnull=False)
        binned = set(faces.values_list("pk", flat=True))
        left_behind = bases_holding(project.pk, lambda face: face in binned)
        with_files = {
            table.model: _hold_files(table, project, held, left_behind) for table in TABLES if table.has_files
        }
        for table in sorted(TABLES, key=lambda table: table is JOBS):
            _write_rows(table, project, held / table.rows_file, named)
        authors = dict(User.objects.filter(pk__in=named[User]).values_list("pk", "username"))
        summary = holdings(project)
    for model, rows in with_files.items():
        # Its files may have gone before they were held.
        if not rows <= set(model._base_manager.values_list("pk", flat=True)):
            raise ObjectDoesNotExist

    files = sorted(filter(Path.is_file, held.rglob("*")))
    parts = split_progress(progress, [path.stat().st_size for path in files])
    with Packer(target, Path(export.name).stem) as packer:
        header = {
            "format_version": FORMAT_VERSION,
            "written_by": version("victer-web"),
            "authors": authors,
            "files": len(files),
        }
        packer.add(HEADER_FILE, json_bytes(header))
        for path, part in zip(files, parts, strict=True):
            packer.copy(path.relative_to(held).as_posix(), path, part)
    return f"The whole project, with {summary}"


def _hold_files(table: Table, project: Project, held: Path, left_behind: set[Path]) -> set[int]:
    """Links the rows' files, which never change but may be removed. Returns the rows' ids."""
    folders = {row.pk: row.folder for row in table.rows(project)}
    for pk, folder in folders.items():
        for path in set(filter(Path.is_file, folder.rglob("*"))) - left_behind:
            link = held / "files" / table.name / str(pk) / path.relative_to(folder)
            link.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                link.hardlink_to(path)
    return set(folders)


def _write_rows(table: Table, project: Project, path: Path, named: dict[type[Model], set[int]]) -> None:
    """Adds to `named` the jobs and users that the rows point at."""
    fields = table.fields
    pointers = {
        name: ids
        for name, field in fields.items()
        for model, ids in named.items()
        if field.related_model is model
    }
    path.parent.mkdir(parents=True, exist_ok=True)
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
