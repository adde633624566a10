"""A CFIV folder's time slots, as something to score against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotations.formats.cfiv import TIME_SLOTS, read_time_slot_folder
from annotations.formats.coverage import COVERAGE_FILE, read_coverage
from annotations.timeline import metrics
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot


@dataclass(frozen=True)
class GroundTruth:
    slots: dict[int, list[Slot]]
    counted: Sequence[Slot] | None = None
    """The frames that were annotated, where the folder says that not all were."""

    @classmethod
    def read(cls, folder: Path, clock: FrameClock) -> "GroundTruth":
        """`folder` is a `time_slot` folder, or holds one."""
        slots, folder = read_time_slot_folder(folder, clock), folder.resolve()
        coverage = (folder.parent if folder.name.lower() == TIME_SLOTS else folder) / COVERAGE_FILE
        return cls(
            slots, read_coverage(coverage.read_bytes(), clock.frames).counted if coverage.exists() else None
        )

    def score(self, predicted: Mapping[int, Sequence[Slot]]) -> metrics.Score[int]:
        return metrics.score(self.slots, predicted, self.counted)
