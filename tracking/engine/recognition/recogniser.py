"""The face recogniser of one video and cast: gathered, trained and reported on once, then reused."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tracking.engine import arrays, boxes
from tracking.engine.arrays import Arrays
from tracking.engine.cache import folder_for
from tracking.engine.models.embedders import FaceEmbedder
from tracking.engine.models.runtime import cores
from tracking.engine.models.table import model_named
from tracking.engine.recognition import detection, distances
from tracking.engine.recognition.gathering import Gathered, framed, gather
from tracking.engine.recognition.layout import lay_out
from tracking.engine.recognition.report import THUMBNAIL, RecognitionReport, View
from tracking.engine.task import Task
from tracking.engine.types import Floats, Image

if TYPE_CHECKING:
    from tracking.engine.recognition.tuning import Tuned

VERSION = 2  # raise it when training or the report changes, so that both are made again
GATHERING, TRAINING, MAPPING = "Gathering faces", "Training", "Mapping faces"
SHARES = {GATHERING: 0.03, TRAINING: 0.6, MAPPING: 0.04}
REPORT_FILE = "report.npz"


class Recogniser:
    """Each part is made when it is first needed. `found` is as for `gather`."""

    def __init__(self, task: Task, found: Arrays | None = None) -> None:
        self._task, self._found = task, found
        self.scale = model_named(task.toolkit.choice.face_embedder).distances
        self.characters = np.array(list(task.cast))
        self.pictures = framed(task.toolkit, [one for own in task.cast.values() for one in own])
        self.owners = np.repeat(np.arange(len(task.cast)), [len(own) for own in task.cast.values()])

    @cached_property
    def gathered(self) -> Gathered:
        wanted = 0 if self._task.finetune == "off" else self._task.settings.training.unlabelled_faces
        with self._task.stage(GATHERING, SHARES[GATHERING]) as progress:
            return gather(self._task, wanted, progress, self._found)

    @cached_property
    def tuned(self) -> "Tuned | None":
        """None without fine-tuning, or without a face to learn from."""
        if self._task.finetune == "off":
            return None
        from tracking.engine.recognition.tuning import Tuned, tune

        if self._folder and (kept := Tuned.load(self._folder)):
            for epoch in kept.epochs:
                self._task.on_epoch(epoch)
            return kept
        if not self.gathered.shown:
            return None
        with self._task.stage(TRAINING, SHARES[TRAINING]) as progress:
            tuned = tune(self._task, self.pictures, self.owners, self.gathered, progress)
        if self._folder:
            (self._folder / REPORT_FILE).unlink(missing_ok=True)
            tuned.save(self._folder)
        return tuned

    @cached_property
    def embedder(self) -> FaceEmbedder:
        return self.tuned.network(self._task).embedder if self.tuned else self._task.toolkit.face_embedder()

    @property
    def embedder_name(self) -> str:
        """Differs whenever the weights do."""
        toolkit, digest = self._task.toolkit, hashlib.sha256()
        for _, weights in sorted(self.tuned.weights.items()) if self.tuned else ():
            digest.update(weights.numpy().tobytes())
        return f"{toolkit.fingerprint(toolkit.choice.face_embedder)} {digest.hexdigest()}"

    @cached_property
    def report(self) -> RecognitionReport | None:
        """None if the sample holds no face."""
        tuned = self.tuned
        if self._folder:
            with suppress(*arrays.DAMAGE):
                return RecognitionReport.load(self._folder / REPORT_FILE)
        if not (faces := self.gathered).shown:
            return None
        with self._task.stage(MAPPING, SHARES[MAPPING]):
            report = RecognitionReport(
                self.characters,
                faces.places["frames"],
                faces.places["boxes"],
                np.stack([boxes.resize(crop, THUMBNAIL, THUMBNAIL) for crop in faces.shown]),
                self._view(self._task.toolkit.face_embedder(), None),
                self._view(self.embedder, tuned) if tuned else None,
                tuned.epochs if tuned else [],
                self.characters[tuned.guesses] if tuned else np.zeros((0, len(faces.shown)), np.int64),
            )
        if self._folder:
            report.save(self._folder / REPORT_FILE)
        return report

    @property
    def threshold(self) -> float:
        return (self.report.after or self.report.before).threshold if self.report else self.scale.strict

    def distances(self, embedder: FaceEmbedder, embeddings: Floats) -> Floats:
        return distances.mean_distances(embedder(self.pictures), self.owners, embeddings)

    def _view(self, embedder: FaceEmbedder, tuned: "Tuned | None") -> View:
        embeddings = _on_all_cores(embedder, self.gathered.shown)
        chances = tuned.network(self._task).chances(embeddings) if tuned else None
        apart = self.distances(embedder, embeddings)
        confident = distances.confident_distances(apart, chances, self.scale)
        threshold = distances.adaptive_threshold(confident, self.scale)
        labels = distances.classify(apart, self.characters, threshold, self.scale)
        return View(lay_out(embeddings), apart, labels, threshold)

    @cached_property
    def _folder(self) -> Path | None:
        task = self._task
        if not task.cache_training:
            return None
        recipe = (
            ("recogniser", VERSION, detection.VERSION, task.finetune),
            task.toolkit.fingerprint(task.toolkit.choice.face_embedder),
            hashlib.sha256(np.stack(self.pictures).tobytes()).hexdigest(),
            self.characters[self.owners].tolist(),
            task.finetune != "off" and list(map(float, astuple(task.settings.training))),
        )
        return folder_for(task.video, repr(recipe))


def _on_all_cores(embedder: FaceEmbedder, crops: Sequence[Image]) -> Floats:
    with ThreadPoolExecutor(cores()) as pool:
        batches = (crops[first : first + 32] for first in range(0, len(crops), 32))
        return np.concatenate(list(pool.map(embedder, batches)))
