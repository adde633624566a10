"""Face and person detectors. Each takes RGB pictures of one size and looks at them as they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np

from annotations.errors import UserError
from tracking.engine import boxes
from tracking.engine.models import runtime
from tracking.engine.opencv import cv2
from tracking.engine.types import Floats, Image


@dataclass(frozen=True)
class Detections:
    """Best first. A face's `landmarks` (N x 5 x 2) are its eyes, nose and mouth corners."""

    boxes: Floats
    scores: Floats
    landmarks: Floats

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: np.ndarray) -> "Detections":
        return Detections(self.boxes[rows], self.scores[rows], self.landmarks[rows])

    def moved(self, scale: float, offset: Floats | tuple[float, float] = (0, 0)) -> "Detections":
        shift = np.array(offset, np.float32)
        return Detections(self.boxes * scale + np.tile(shift, 2), self.scores, self.landmarks * scale + shift)


class Detector(Protocol):
    def __call__(self, images: Sequence[Image], threshold: float) -> list[Detections]: ...


def suppress(found: Detections, overlap: float) -> Detections:
    return found[boxes.strongest(found.boxes, found.scores, overlap)]


def _pad(images: Sequence[Image], grey: int) -> list[Image]:
    """To multiples of 32, the networks' coarsest stride."""
    below, beside = (-side % 32 for side in images[0].shape[:2])
    return [
        np.asarray(cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(grey,) * 3))
        for image in images
    ]


class PersonDetector:
    """YOLO, or with `relative` boxes, DETR."""

    def __init__(self, network: runtime.Network, relative: bool) -> None:
        self._network, self._relative = network, relative

    def __call__(self, images: Sequence[Image], threshold: float) -> list[Detections]:
        padded = _pad(images, 114)
        scale = np.array(padded[0].shape[1::-1] if self._relative else (1, 1), np.float32)
        results = []
        for candidates in self._network(padded):
            rows = candidates[candidates[:, 4] > threshold]
            corners = boxes.clip(boxes.around(rows[:, :2] * scale, rows[:, 2:4] * scale), images[0])
            found = Detections(corners, rows[:, 4], np.zeros((len(rows), 0, 2), np.float32))
            results.append(suppress(found[boxes.sizes(corners).min(1) > 2], 0.7))
        return results


class YuNet:
    """Published as ONNX and tiny, so it runs on the CPU on every machine."""

    STRIDES = (8, 16, 32)

    def __init__(self, weights: Path) -> None:
        self._network = runtime.OpenVinoNetwork(self._read(weights))

    @classmethod
    def _read(cls, weights: Path) -> object:
        """Rewires the network to take RGB bytes and give one row per grid cell."""
        openvino = runtime.openvino()
        try:
            model = runtime.openvino_core().read_model(weights)
            parts = [
                [model.output(f"{part}_{stride}").get_node().input_value(0) for part in _YUNET_PARTS]
                for stride in cls.STRIDES
            ]
        except RuntimeError as error:
            raise UserError(f"{weights}: damaged, or not a YuNet model.") from error
        rows = openvino.opset13.concat([openvino.opset13.concat(level, 2) for level in parts], 1)
        steps = openvino.preprocess.PrePostProcessor(openvino.Model([rows], model.get_parameters()))
        steps.input().tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
        steps.input().model().set_layout(openvino.Layout("NCHW"))
        return steps.build()

    def __call__(self, images: Sequence[Image], threshold: float) -> list[Detections]:
        padded = [np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2BGR), np.uint8) for image in _pad(images, 0)]
        grid = _grid(*padded[0].shape[:2], self.STRIDES)
        results = []
        for output in self._network(padded):
            scores = np.sqrt(output[:, :2].clip(0, 1).prod(1))
            kept = scores > threshold
            rows, cells, strides = output[kept], grid[kept, :2], grid[kept, 2:]
            corners = boxes.around((cells + rows[:, 2:4]) * strides, np.exp(rows[:, 4:6]) * strides)
            landmarks = (rows[:, 6:].reshape(-1, 5, 2) + cells[:, None]) * strides[:, None]
            results.append(suppress(Detections(corners, scores[kept], landmarks), 0.3))
        return results


_YUNET_PARTS = ("cls", "obj", "bbox", "kps")


@cache
def _grid(height: int, width: int, strides: tuple[int, ...]) -> Floats:
    """Column, row and stride of each output cell."""
    cells = [(x, y, step) for step in strides for y in range(height // step) for x in range(width // step)]
    return np.array(cells, np.float32)
