"""The paper's experiments over a set of clips, and their files."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from annotations.formats.dataset_layout import TEST
from annotations.formats.spreadsheets import csv_bytes
from tracking.engine.evaluation.clips import Clip
from tracking.engine.evaluation.recognition import recognition_tables
from tracking.engine.evaluation.tables import Table
from tracking.engine.evaluation.tracking import accuracy_tables, configurations, time_table
from tracking.engine.models.choice import describe
from tracking.engine.settings import RunSettings


@dataclass
class Evaluation:
    about: dict[str, object]
    tables: list[Table] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        clips: list[Clip],
        settings: RunSettings,
        wanted: Collection[int],
        strides: Sequence[int],
        timed: Collection[str],
    ) -> "Evaluation":
        toolkit, rows = clips[0].toolkit, configurations(settings, strides)
        about = {"models": describe(toolkit.choice), "device": toolkit.device, "finetune": settings.finetune}
        made = cls({**about, "training": asdict(settings.training)})
        # Table 2 comes first: its detections serve the others too.
        if 2 in wanted:
            made.tables, made.figures = accuracy_tables(clips, rows)
            made.notes += [
                f"{clip.name} has no time slots, and is not in Table 2." for clip in clips if not clip.truth
            ]
        if 1 in wanted:
            made.tables[:0] = recognition_tables(clips, next(iter(rows.values())))
            if not any(clip.test_pictures for clip in clips):
                made.notes.append(f"There is no Table 1: no clip has a {TEST} folder of faces.")
        if 3 in wanted:
            shortest = min(clips, key=lambda clip: clip.video.clock.duration)
            made.tables.append(time_table([clip for clip in clips if clip.name in timed] or [shortest], rows))
        made.tables = [table for table in made.tables if table.cells]
        return made

    def text(self) -> str:
        return "\n\n".join([*(table.text() for table in self.tables), *self.notes])

    def as_json(self) -> dict[str, object]:
        return {
            **self.about,
            "tables": {table.name: table.as_json() for table in self.tables},
            "notes": self.notes,
        }

    def write(self, folder: Path) -> None:
        (folder / "evaluation.json").write_text(json.dumps(self.as_json(), indent=1) + "\n")
        for table in self.tables:
            (folder / f"{table.name}.csv").write_bytes(csv_bytes(table.rows()))
        for name, svg in self.figures.items():
            path = folder / "timelines" / f"{name}.svg"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(svg, "utf-8")
