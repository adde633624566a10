"""Running a network in PyTorch, as a GPU does.

These networks are so small that a GPU mostly waits for Python to hand it their layers. So half precision
would gain nothing, and a network with pictures of one size is recorded as a CUDA graph and replayed.
"""

import gc
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tracking.engine.models.memory import Batch
from tracking.engine.types import Floats

BATCH = 32

# cuDNN plans every layer anew on each thread, and only one graph can be recorded at a time.
_gpu_thread = ThreadPoolExecutor(1, "gpu")


class TorchNetwork:
    """`replays` is for a graph that takes one size of picture, and never waits for a value from the GPU."""

    def __init__(self, graph: nn.Module, device: str, batch: int = 1, replays: bool = False) -> None:
        self._graph = Batch(1).fit(lambda: graph.to(device))
        self._device, self._batch, self._replays = device, Batch(batch * BATCH), replays
        self._recordings: dict[torch.Size, _Recording] = {}

    def __call__(self, pictures: Sequence[Any]) -> Floats:
        stacked = torch.from_numpy(np.stack(pictures))
        return _gpu_thread.submit(self._batch.fit, lambda: self._run_all(stacked)).result()

    @torch.inference_mode()
    def _run_all(self, pictures: Tensor) -> Floats:
        try:
            return np.concatenate([self._run(batch) for batch in torch.split(pictures, self._batch.size)])
        except RuntimeError:
            self._recordings.clear()  # they hold memory, which a smaller batch may need
            raise

    def _run(self, batch: Tensor) -> Floats:
        # Each size of batch needs its own plans and recording, so there are only powers of two.
        spare = 2 ** (len(batch) - 1).bit_length() - len(batch)
        filled = batch.to(self._device)
        if spare:
            filled = torch.cat([filled, filled[:1].expand(spare, *batch.shape[1:])])
        outputs = self._replay(filled) if self._replays else self._graph(filled)
        return np.asarray(outputs[: len(batch)].cpu())

    def _replay(self, batch: Tensor) -> Tensor:
        with torch.cuda.device(self._device):
            if batch.shape not in self._recordings:
                self._recordings[batch.shape] = self._record(batch)
            recording = self._recordings[batch.shape]
            recording.inputs.copy_(batch)
            recording.graph.replay()
        return recording.outputs

    def _record(self, inputs: Tensor) -> "_Recording":
        self._graph(inputs)  # plans can't be made while recording
        # They can share their memory, since each one's outputs are read before another runs.
        pool = next((other.graph.pool() for other in self._recordings.values()), None)
        graph = torch.cuda.CUDAGraph()
        gc.disable()  # freeing another network's recording would spoil this one
        try:
            with torch.cuda.graph(graph, pool, self._stream, capture_error_mode="thread_local"):
                return _Recording(graph, inputs, self._graph(inputs))
        finally:
            gc.enable()

    @cached_property
    def _stream(self) -> torch.cuda.Stream:
        """Its own: recordings on one stream share cuBLAS's memory, which goes with the first of them."""
        return torch.cuda.Stream(self._device)  # type: ignore[no-untyped-call]


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: Tensor
    outputs: Tensor
