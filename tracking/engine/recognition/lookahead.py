"""Drawing training steps' pictures in other processes: one core can't augment as fast as a GPU learns."""

import gc
from collections.abc import Callable, Generator, Iterator
from itertools import count

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

MOST_PROCESSES = 8

Draw = Iterator[Tensor]
"""One step's random inputs."""


def drawn_ahead(draw: Callable[[], Draw], cores: int) -> Generator[Draw, None, None]:
    """Without end. Each has its own seed from the global generator, so `cores` doesn't change them."""
    gc.collect()  # a forked process would crash in freeing anything of CUDA's
    loader = DataLoader(
        _Draws(draw),
        batch_size=None,
        sampler=count(int(torch.randint(2**31, ()))),
        collate_fn=list,
        num_workers=min(cores, MOST_PROCESSES),
        prefetch_factor=1,
        multiprocessing_context="fork",
    )
    for parts in loader:
        yield map(torch.from_numpy, parts)


class _Draws(Dataset[list[np.ndarray]]):
    def __init__(self, draw: Callable[[], Draw]) -> None:
        self._draw = draw

    def __getitem__(self, seed: int) -> list[np.ndarray]:
        torch.default_generator.manual_seed(seed)
        # Tensors would travel in shared memory, of which a container has too little.
        return [part.numpy() for part in self._draw()]
