"""The face embedder as two parts: one that stays frozen, and one that is trained, with a classifier."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from tracking.engine.models import runtime
from tracking.engine.models.gpu import TorchNetwork
from tracking.engine.models.memory import Batch
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.types import Floats, Image

BATCH = 64
# The length of FaceNet's vectors before it normalises them, which the paper's learning rates assume.
CLASSIFIER_INPUT_LENGTH = math.sqrt(512)


@contextmanager
def on_all_cores() -> Iterator[None]:
    """PyTorch otherwise keeps to one thread here, since callers bring a thread for each core."""
    torch.set_num_threads(runtime.cores())
    try:
        yield
    finally:
        torch.set_num_threads(1)


class Tunable(nn.Module):
    """With `whole`, no part is frozen."""

    def __init__(self, toolkit: Toolkit, whole: bool, characters: int) -> None:
        super().__init__()
        torch.set_num_threads(1)
        self.base, self.device = toolkit.face_embedder(), toolkit.device
        top = toolkit.face_part("top").build()
        self._trunk = None if whole else toolkit.face_trunk()
        self.body = nn.Sequential(toolkit.face_part("trunk").build(), top) if whole else top
        self.classifier = nn.Linear(self.base.LENGTH, characters)
        nn.init.xavier_uniform_(self.classifier.weight)
        self.requires_grad_(True).eval()
        Batch(1).fit(lambda: self.to(self.device, memory_format=torch.channels_last))  # type: ignore[call-overload]
        self._batch = Batch(BATCH)

    @property
    def has_frozen_part(self) -> bool:
        return self._trunk is not None

    def frozen(self, crops: Sequence[Image]) -> Tensor:
        """What the trained part takes in."""
        if self._trunk is None:
            return torch.from_numpy(np.stack(crops))
        return torch.from_numpy(self._trunk(crops)).half()

    def frozen_on_all_cores(self, crops: Sequence[Image]) -> Tensor:
        size = math.ceil(len(crops) / runtime.cores()) if self.device == "cpu" else len(crops)
        with ThreadPoolExecutor(runtime.cores()) as pool:
            shares = (crops[first : first + size] for first in range(0, len(crops), size))
            return torch.cat(list(pool.map(self.frozen, shares)))

    def forward(self, inputs: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=self.device == "cpu" and runtime.has_bfloat16()):
            return nn.functional.normalize(self.body(inputs.to(self.device).float()).float())

    @property
    def embedder(self) -> "TunedEmbedder":
        return TunedEmbedder(self)

    def logits(self, embeddings: Tensor) -> Tensor:
        return self.classifier.forward(embeddings * CLASSIFIER_INPUT_LENGTH)

    @torch.inference_mode()
    def embed(self, inputs: Tensor) -> Floats:
        parts = self._batch.fit(
            lambda: [self.forward(each) for each in torch.split(inputs, self._batch.size)]
        )
        return np.asarray(torch.cat(parts).cpu())

    @torch.inference_mode()
    def chances(self, embeddings: Floats) -> Floats:
        """Faces x characters."""
        return np.asarray(self.logits(torch.from_numpy(embeddings).to(self.device)).softmax(1).cpu())


class TunedEmbedder:
    def __init__(self, network: Tunable) -> None:
        self._network, self.LENGTH = network, network.base.LENGTH
        self._on_gpu = None if network.device == "cpu" else TorchNetwork(network, network.device)

    def crop(self, image: Image, box: Floats) -> Image:
        return self._network.base.crop(image, box)

    def __call__(self, crops: Sequence[Image]) -> Floats:
        inputs = self._network.frozen(crops)
        return self._on_gpu(list(inputs.numpy())) if self._on_gpu else self._network.embed(inputs)
