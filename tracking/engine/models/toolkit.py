"""The chosen models on one device, each loaded when a run first asks for it."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

from tracking.engine.models import files, runtime, table
from tracking.engine.models.choice import ModelChoice
from tracking.engine.models.detectors import Detector, PersonDetector, YuNet
from tracking.engine.models.embedders import BodyEmbedder, Dino, FaceEmbedder, FaceNet
from tracking.engine.models.mtcnn import OUTPUT_SIDE, REFINE_SIDE, Mtcnn
from tracking.engine.types import Progress

T = TypeVar("T")


class Toolkit:
    def __init__(self, choice: ModelChoice, device: str = "auto", progress: Progress | None = None) -> None:
        """`progress` hears of downloads and conversions."""
        self.choice, self.device, self.progress = choice, runtime.resolve_device(device), progress
        self._loaded: dict[object, Any] = {}
        self._lock = threading.RLock()

    def face_detector(self) -> Detector:
        if self.choice.face_detector == table.MTCNN.name:
            return self.mtcnn()
        return self._once(YuNet, lambda: YuNet(*self._files(self.choice.face_detector)))

    def mtcnn(self) -> Detector:
        name = table.MTCNN.name
        return Mtcnn(
            self._network("mtcnn_propose", name),
            self._network("mtcnn_refine", name, (REFINE_SIDE, REFINE_SIDE), batch=32),
            self._network("mtcnn_output", name, (OUTPUT_SIDE, OUTPUT_SIDE), batch=4),
        )

    def person_detector(self) -> Detector:
        is_detr = self.choice.person_detector == table.DETR.name
        return PersonDetector(
            self._network("detr" if is_detr else "yolo", self.choice.person_detector), is_detr
        )

    def face_embedder(self) -> FaceEmbedder:
        name = self.choice.face_embedder
        if name == table.DINOV2.name:
            return self.general_embedder()
        return FaceNet(self._network("facenet", name, FaceNet.SIZE))

    def face_part(self, part: Literal["trunk", "top"]) -> runtime.Source:
        """The face embedder is its trunk, then its top."""
        name = self.choice.face_embedder
        graph, size = ("dinov2", Dino.SIZE) if name == table.DINOV2.name else ("facenet", FaceNet.SIZE)
        return runtime.Source(f"{graph}_{part}", self._files(name), size)

    def face_trunk(self) -> runtime.Network:
        trunk = self.face_part("trunk")
        return self._network(trunk.graph, self.choice.face_embedder, trunk.size)

    def general_embedder(self) -> Dino:
        return Dino(self._network("dinov2", table.DINOV2.name, Dino.SIZE))

    def body_embedder(self) -> BodyEmbedder | None:
        if self.choice.appearance != table.OSNET.name:
            return None
        return BodyEmbedder(self._network("osnet", table.OSNET.name, BodyEmbedder.SIZE))

    def fingerprint(self, *names: str) -> str:
        """Identifies these models' files and the device's arithmetic, for cache keys."""
        paths = [path for name in names for path in self._files(name)]
        return f"{names} {runtime.fingerprint(paths)} {self.device.partition(':')[0]}"

    def _files(self, name: str) -> list[Path]:
        return files.fetch(table.model_named(name), self.progress)

    def _network(
        self, graph: str, name: str, size: tuple[int, int] | None = None, batch: int = 1
    ) -> runtime.Network:
        def announce() -> None:
            if self.progress:
                self.progress(f"Preparing {name} for this processor (first use only)", 0)

        def load() -> runtime.Network:
            return runtime.load(runtime.Source(graph, self._files(name), size, batch), self.device, announce)

        return self._once((graph, name), load)

    def _once(self, key: object, load: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._loaded:
                self._loaded[key] = load()
            model: T = self._loaded[key]
            return model
