"""The choices that define a run. Imports nothing heavy: `victer --help` reads it."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple


class Method(NamedTuple):
    label: str
    summary: str
    module: str
    settings: tuple[str, ...] = ()
    """The fields of RunSettings that it uses."""
    takes_answers: bool = False
    takes_query: bool = False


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
        ("tracker", "stride", "finetune", "training"),
    ),
    "faces": Method(
        "Faces only",
        "The paper's baseline: a character counts only while their face is recognised.",
        "tracking.engine.faces.method",
        ("stride", "finetune", "training"),
    ),
    "dvt": Method(
        "DVT",
        "Finds one face, follows it from frame to frame, and looks for it again when it is lost.",
        "tracking.engine.dvt.method",
        ("skip", "similarity"),
        takes_query=True,
    ),
}
TRACKERS = {"ocsort": "OC-SORT", "strongsort": "StrongSORT"}
FINETUNING = {
    "auto": "The whole network on a GPU, and its last layers on a CPU",
    "full": "The whole network, as in the paper",
    "top": "The last layers",
    "off": "None",
}


@dataclass(frozen=True)
class Training:
    """Table C.6 of the ViCTer paper, then what its authors' code adds."""

    batch_size: int = 8
    unlabelled_ratio: int = 10
    unlabelled_weight: float = 1.0
    confidence: float = 0.99
    margin: float = 1.0
    first_rate: float = 1.5e-4
    second_rate: float = 3e-3
    classifier_factor: float = 180.0
    epochs: int = 10
    triplet_epochs: int = 10
    steps: int = 40
    unlabelled_faces: int = 2048
    seed: int = 0


@dataclass(frozen=True)
class RunSettings:
    method: str = "context"
    tracker: str = "ocsort"
    stride: int = 4
    finetune: str = "auto"
    training: Training = Training()
    skip: int = 60
    similarity: float = 0.7

    def in_use(self) -> dict[str, Any]:
        """The method, and the settings that have a bearing on it."""
        names = {"method", *METHODS[self.method].settings} - {"training" if self.finetune == "off" else ""}
        return {name: value for name, value in asdict(self).items() if name in names}


class Option(NamedTuple):
    """A number that the user can set. It is whole if its limits are."""

    label: str
    symbol: str
    least: int | float
    most: int | float
    help: str


OPTIONS = {
    "stride": Option("Stride", "", 1, 120, "Analyse one frame in this many."),
    "skip": Option("Frames to skip", "", 1, 1000, "The wait before looking again for someone absent."),
    "similarity": Option("Similarity", "", 0.0, 1.0, "How like the query a face must be."),
    "batch_size": Option("Batch size", "B", 1, 32, "Labelled pictures in a step."),
    "unlabelled_ratio": Option("Unlabelled ratio", "μ", 1, 20, "Unlabelled faces for each of those."),
    "unlabelled_weight": Option("Unlabelled weight", "λ", 0.0, 10.0, "Their loss's weight; 0 is supervised."),
    "confidence": Option("Confidence", "c", 0.0, 1.0, "The probability above which a guess is a label."),
    "margin": Option("Triplet margin", "α", 0.0, 4.0, "How much further another person must be."),  # noqa: RUF001
    "first_rate": Option("First learning rate", "lr₁", 0.0, 0.1, "The network's, in stage one."),
    "second_rate": Option("Second learning rate", "lr₂", 0.0, 0.1, "The network's, in stage two."),
    "classifier_factor": Option("Classifier factor", "β", 0.0, 1000.0, "The classifier's rate over lr₁."),
    "epochs": Option("FixMatch epochs", "n", 1, 100, "The length of stage one."),
    "triplet_epochs": Option("Triplet epochs", "n", 0, 100, "The length of stage two; 0 leaves it out."),
    "steps": Option("Steps", "", 1, 400, "Steps in an epoch."),
    "unlabelled_faces": Option("Unlabelled faces", "", 1, 4096, "How many of the video's to learn from."),
    "seed": Option("Seed", "", 0, 2**31 - 1, "The same seed gives the same weights."),
}
