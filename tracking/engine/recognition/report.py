"""What the face recogniser made of a sample of the video's faces. Light enough for the web process."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracking.engine import arrays

STRANGER, UNSURE = -1, -2
THUMBNAIL = 64


class Epoch(NamedTuple):
    """Means over an epoch's steps. What its stage does not compute is None."""

    number: int
    """From 1, counting on through both stages."""
    stage: int
    loss: float
    labelled_loss: float | None = None
    unlabelled_loss: float | None = None
    pseudo_labelled: float | None = None
    """The share of unlabelled faces that the classifier was confident of."""


@dataclass(frozen=True, eq=False)
class View:
    """The faces as one network sees them."""

    positions: NDArray[np.float32]
    """Faces x 2, from 0 to 1: t-SNE of the embeddings."""
    distances: NDArray[np.float32]
    """Faces x characters: equation 6."""
    labels: NDArray[np.int64]
    """Equation 7: a character's id, STRANGER or UNSURE."""
    threshold: float


@dataclass(frozen=True, eq=False)
class RecognitionReport:
    characters: NDArray[np.int64]
    """The ids of the columns of `distances`."""
    frames: NDArray[np.int64]
    boxes: NDArray[np.float32]
    """In pixels of the picture as displayed."""
    thumbnails: NDArray[np.uint8]
    """Faces x THUMBNAIL x THUMBNAIL x RGB."""
    before: View
    after: View | None
    """None without fine-tuning."""
    epochs: list[Epoch]
    guesses: NDArray[np.int64]
    """Epochs x faces: the id that the classifier gave each face after each epoch."""

    def save(self, path: Path) -> None:
        table = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        for name, view in {"before": self.before, "after": self.after}.items():
            table |= arrays.prefixed(name, vars(view) if view else {})
        arrays.write(path, {**table, "epochs": np.array(json.dumps(self.epochs))})

    @classmethod
    def load(cls, path: Path) -> "RecognitionReport":
        table = arrays.read(path)

        def view(name: str) -> View:
            own = arrays.under(name, table)
            return View(own["positions"], own["distances"], own["labels"], float(own["threshold"]))

        return cls(
            table["characters"],
            table["frames"],
            table["boxes"],
            table["thumbnails"],
            view("before"),
            view("after") if "after.labels" in table else None,
            [Epoch(*epoch) for epoch in json.loads(str(table["epochs"]))],
            table["guesses"],
        )
