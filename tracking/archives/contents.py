"""What an archive holds. Every field of these models is carried, and every file in a row's `folder`.

A new model goes into TABLES or into LEFT_BEHIND, and a new JSON field needs a shape. A test checks both.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from django.db.models import Field, Model, Q, QuerySet

from annotations.bin import outside_bin
from annotations.media.thumbnails import Filmstrip
from annotations.models import (
    Character,
    Comment,
    Cuts,
    Edit,
    Face,
    FailedAttempt,
    Handover,
    Invitation,
    Job,
    Member,
    PasswordReset,
    Project,
    Stretch,
    Timeline,
    TimelineSlot,
    Token,
    Upload,
    User,
    Video,
    Worker,
)
from tracking.archives.shapes import (
    BOX,
    FLAG,
    KEY,
    NUMBER,
    TEXT,
    WHOLE,
    Shape,
    dict_of,
    id_of,
    like,
    list_of,
    maybe,
    record,
    tuple_of,
)
from tracking.discovery.models import Appearance, Discovery, FaceGroup
from tracking.engine.recognition.report import Epoch
from tracking.engine.settings import RunSettings
from tracking.exports.models import Export
from tracking.imports.models import Import, ImportedFile
from tracking.models import ConfirmedFace, Run, Sample
from tracking.overview.models import ChosenBasis, Digest
from tracking.review.models import Answer, Correction

# Raise it when an older server would misread what is written.
FORMAT_VERSION = 2
HEADER_FILE = "victer-project.json"


@dataclass(frozen=True)
class Table:
    model: type[Model]
    to_project: str
    """The lookup from its rows to their project's id."""
    json: Mapping[str, Shape] = field(default_factory=dict)
    """A shape for each JSON field."""
    only: Q = field(default_factory=Q)
    left_out: tuple[str, ...] = ()
    """Fields that mean nothing on another server."""
    has_files: bool = False
    id_arrays: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each .npz file of a row, its arrays that hold characters' ids."""

    @property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @property
    def pk(self) -> str:
        return self.model._meta.pk.name

    @property
    def rows_file(self) -> str:
        return f"rows/{self.name}.jsonl"

    @property
    def fields(self) -> "dict[str, Field[Any, Any]]":
        return {
            each.name: each for each in self.model._meta.concrete_fields if each.name not in self.left_out
        }

    def rows(self, project: Project) -> QuerySet[Any]:
        rows = self.model._base_manager.filter(self.only, **{self.to_project: project.pk})
        return outside_bin(rows, self.to_project).order_by("pk")


_CHARACTER = id_of(Character)
_TEXTS, _FRAMES = list_of(TEXT), list_of(WHOLE)
_RANGE = {"id": KEY, "start": WHOLE, "end": WHOLE}
_CONTENTS = record(
    {
        "slots": list_of(record({**_RANGE, "character": _CHARACTER, "note": TEXT, "tags": _TEXTS})),
        "stretches": list_of(record({**_RANGE, "state": TEXT})),
        "cuts": _FRAMES,
    },
    {"answers": list_of(WHOLE)},
)
_OPTIONS = {name: value for name, value in asdict(RunSettings()).items() if name != "method"}

JOBS = Table(
    Job,
    "project",
    # The other arguments name this server's models and rows.
    {"arguments": lambda value, ids: {"region": BOX(value["region"], ids)} if "region" in value else {}},
    left_out=("seconds_left", "worker", "attempt", "lost_attempts", "heartbeat_at", "leader", "claims"),
)
"""Of its rows, those that other rows point at."""

# In the order of loading. A key to a later table, or to its own, must be one that can be null.
TABLES = (
    Table(Project, "pk", {"tags": _TEXTS}, left_out=("binned_at", "for_import", "draft_of")),
    JOBS,
    Table(
        Video,
        "project",
        {"filmstrip": record({each.name: WHOLE for each in fields(Filmstrip)})},
        left_out=("binned_at",),
        has_files=True,
    ),
    Table(Character, "project"),
    Table(Character.videos.through, "video__project"),
    Table(Face, "character__project", {"candidates": list_of(BOX), "box": BOX}, has_files=True),
    Table(Cuts, "video__project", dict.fromkeys(("detected", "added", "removed"), _FRAMES)),
    Table(Timeline, "video__project", {"answers": list_of(WHOLE)}),
    Table(TimelineSlot, "timeline__video__project", {"tags": _TEXTS}),
    Table(Handover, "timeline__video__project"),
    Table(Comment, "timeline__video__project"),
    Table(Stretch, "timeline__video__project"),
    Table(Edit, "timeline__video__project", {"before": _CONTENTS, "after": _CONTENTS}),
    Table(
        Run,
        "video__project",
        {
            "options": like(_OPTIONS),
            "query": record({"character": _CHARACTER, "frame": WHOLE, "region": BOX}),
            "merges": list_of(tuple_of(_CHARACTER, _CHARACTER)),
            "pictures": list_of(tuple_of(_CHARACTER, id_of(Face))),
            "sought": list_of(_CHARACTER),
            "models_used": dict_of(TEXT),
            "notes": _TEXTS,
            "timings": dict_of(NUMBER),
            "epochs": list_of(record(dict.fromkeys(Epoch._fields, maybe(NUMBER)))),
        },
        has_files=True,
        id_arrays={
            Run.BOXES: ("character",),
            Run.BASIS: ("cast",),
            Run.RECOGNITION: ("characters", "guesses", "before.labels", "after.labels"),
        },
    ),
    # Its boxes and questions are made again when it is opened.
    Table(Correction, "timeline__video__project", left_out=("job", "boxes", "questions")),
    Table(
        Answer,
        "correction__timeline__video__project",
        {
            "box": BOX,
            "changes": list_of(
                record({"character": _CHARACTER, "start": WHOLE, "end": WHOLE, "added": FLAG})
            ),
        },
    ),
    Table(ChosenBasis, "video__project"),
    Table(ConfirmedFace, "video__project", {"box": BOX}),
    # Its pictures are in its video's folder.
    Table(Discovery, "video__project"),
    Table(FaceGroup, "discovery__video__project"),
    Table(Appearance, "group__discovery__video__project", {"box": BOX}),
    Table(ImportedFile, "video__project", {"box": BOX}),
    Table(Export, "project", only=Q(size__isnull=False) & ~Q(kind=Export.Kind.ARCHIVE), has_files=True),
    Table(
        Export.videos.through,
        "export__project",
        only=Q(export__size__isnull=False) & ~Q(export__kind=Export.Kind.ARCHIVE),
    ),
)

LEFT_BEHIND: dict[type[Model], str] = {
    User: "Accounts belong to a server. Work keeps its authors' names.",
    Member: "Accounts belong to a server.",
    Invitation: "Accounts belong to a server.",
    PasswordReset: "Accounts belong to a server.",
    FailedAttempt: "Accounts belong to a server.",
    Token: "Accounts belong to a server.",
    Upload: "It is not in the project yet.",
    Import: "What it brought in is carried.",
    Digest: "It is worked out again from its timeline.",
    Sample: "It is about the server.",
    Worker: "It is about the server.",
}
"""Each with the reason why nothing is lost."""
