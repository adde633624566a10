"""What makes two runs the same experiment, and what to call it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from tracking.engine.settings import METHODS, OPTIONS, TRACKERS, RunSettings, Training

TUNING = {"full": "fully fine-tuned", "top": "last layers fine-tuned", "off": "not fine-tuned"}


class Setup(NamedTuple):
    """Settings that have no bearing on the method make no difference to it."""

    stride: int | None
    method: str
    settings: str
    models: str

    @classmethod
    def of(cls, settings: RunSettings, models: Mapping[str, str]) -> "Setup":
        used = settings.in_use()
        tracker = f" ({TRACKERS[used['tracker']]})" if "tracker" in used else ""
        usual = asdict(Training())
        numbers: dict[str, Any] = {name: used[name] for name in used if name in OPTIONS and name != "stride"}
        numbers |= {name: value for name, value in used.get("training", {}).items() if value != usual[name]}
        words = [f"{OPTIONS[name].label} {value}" for name, value in numbers.items()]
        if tuning := TUNING.get(used.get("finetune", "")):
            words.insert(0, tuning)
        label = METHODS[settings.method].label + tracker
        return cls(used.get("stride"), label, ", ".join(words), ", ".join(sorted(set(models.values()))))

    @property
    def name(self) -> str:
        return f"{self.method}, stride {self.stride}" if self.stride else self.method
