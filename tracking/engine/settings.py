"""The choices that define a run. Imports nothing heavy: `victer --help` reads it."""

from dataclasses import dataclass
from typing import NamedTuple


class Method(NamedTuple):
    label: str
    summary: str
    module: str
    takes_stride: bool = False
    takes_answers: bool = False


METHODS = {
    "context": Method(
        "Context",
        "The most accurate and the fastest: names whole tracks by face, clothes and company.",
        "tracking.engine.context.method",
        takes_answers=True,
    ),
    "victer": Method(
        "ViCTer",
        "The paper's method: recognised faces name the people that a tracker follows.",
        "tracking.engine.victer.method",
        takes_stride=True,
    ),
    "faces": Method(
        "Faces only",
        "The paper's baseline: a character counts only while their face is recognised.",
        "tracking.engine.faces.method",
        takes_stride=True,
    ),
}
TRACKERS = ("ocsort",)
FINETUNING = ("auto", "off")
MAX_STRIDE = 120


@dataclass(frozen=True)
class RunSettings:
    method: str = "context"
    tracker: str = "ocsort"
    stride: int = 4
    finetune: str = "auto"
