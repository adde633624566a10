"""Fine-tuning the embedder for one video and cast, and keeping the result."""

import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from tracking.engine import arrays
from tracking.engine.recognition.gathering import Gathered
from tracking.engine.recognition.network import Tunable, on_all_cores
from tracking.engine.recognition.report import Epoch
from tracking.engine.recognition.training import Trainer
from tracking.engine.task import StageProgress, Task
from tracking.engine.types import Image, Ints

WEIGHTS_FILE, HISTORY_FILE = "weights.safetensors", "training.npz"


@dataclass(frozen=True)
class Tuned:
    weights: dict[str, torch.Tensor]
    """The state after each stage, under the stage's number."""
    epochs: list[Epoch]
    guesses: Ints
    """Epochs x shown faces: a place in the cast."""

    def network(self, task: Task, stage: int = 2) -> Tunable:
        network = _untrained(task)
        network.load_state_dict(arrays.under(str(stage), self.weights))
        return network

    def save(self, folder: Path) -> None:
        """The history comes last, and so vouches for the weights."""
        folder.mkdir(parents=True, exist_ok=True)
        safetensors.torch.save_file(self.weights, folder / WEIGHTS_FILE)
        arrays.write(
            folder / HISTORY_FILE, {"epochs": np.array(json.dumps(self.epochs)), "guesses": self.guesses}
        )

    @classmethod
    def load(cls, folder: Path) -> "Tuned | None":
        """None if it is absent or damaged."""
        if (history := arrays.read_cached(folder / HISTORY_FILE)) is None:
            return None
        try:
            weights = safetensors.torch.load((folder / WEIGHTS_FILE).read_bytes())
        except (OSError, safetensors.SafetensorError):
            return None
        return cls(weights, [Epoch(*row) for row in json.loads(str(history["epochs"]))], history["guesses"])


def tune(
    task: Task, pictures: Sequence[Image], owners: Ints, faces: Gathered, progress: StageProgress
) -> Tuned:
    settings = task.settings.training
    total, steps_done = settings.epochs + settings.triplet_epochs, count(1)
    weights: dict[str, torch.Tensor] = {}
    epochs: list[Epoch] = []
    guesses = []

    def on_step() -> None:
        # A step of stage one takes in about four times as many faces.
        step, first = next(steps_done) / settings.steps, settings.epochs
        done = (3 * min(step, first) + step) / (3 * first + total)
        progress(done, f"Training, epoch {len(epochs) + 1} of {total}")

    with _seeded(settings.seed, task.toolkit.device), ExitStack() as stack:
        network = _untrained(task)
        # Threads that share the last layers' small sums would stall whenever another job takes a core.
        if not network.has_frozen_part:
            stack.enter_context(on_all_cores() if network.device == "cpu" else _repeatable_attention())
        trainer = Trainer(network, pictures, owners, faces.unlabelled, settings)
        shown = network.frozen_on_all_cores(faces.shown)
        for number, stage in enumerate((trainer.fixmatch, trainer.triplets), 1):
            for epoch in stage(on_step):
                epochs.append(epoch)
                guesses.append(network.chances(network.embed(shown)).argmax(1))
                task.on_epoch(epoch)
            state = {name: value.cpu().clone().contiguous() for name, value in network.state_dict().items()}
            weights |= arrays.prefixed(str(number), state)
    return Tuned(weights, epochs, np.array(guesses))


@contextmanager
def _seeded(seed: int, device: str) -> Iterator[None]:
    # Left to itself, it starts every GPU of the machine, even for a run on the CPU.
    gpus = [] if device == "cpu" else [device]
    with torch.random.fork_rng(gpus), torch.backends.cudnn.flags(enabled=True, deterministic=True):
        torch.manual_seed(seed)
        yield


def _repeatable_attention() -> AbstractContextManager[object]:
    """A GPU's quicker kinds add up their gradients in no fixed order."""
    return sdpa_kernel(SDPBackend.MATH)


def _untrained(task: Task) -> Tunable:
    return Tunable(task.toolkit, task.finetune == "full", len(task.cast))
