"""Section 3.1's two stages: FixMatch, then the triplet loss."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import count

import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from annotations.errors import UserError
from tracking.engine.models.memory import Batch
from tracking.engine.models.runtime import cores
from tracking.engine.recognition import augmentations, losses
from tracking.engine.recognition.augmentations import Augmentation
from tracking.engine.recognition.lookahead import Draw, drawn_ahead
from tracking.engine.recognition.network import Tunable
from tracking.engine.recognition.report import Epoch
from tracking.engine.settings import Training
from tracking.engine.types import Image, Ints

WEIGHT_DECAY = 0.001
# Over a frozen trunk, a random augmentation is drawn only so often, and its draws are used again.
STRONG_DRAWS, LABELLED_DRAWS = 2, 128  # for each face; for all the pictures together
SMALLEST_BATCH = 3  # so that no part is a single face, which has no batch statistics

Step = Callable[[Draw], Sequence[Tensor]]
"""Gives the loss, then the rest of an Epoch's figures."""


class Views:
    """Pictures under one of these augmentations at random, as the trained part takes them."""

    def __init__(self, network: Tunable, pictures: Sequence[Image], choices: Sequence[Augmentation]) -> None:
        self._network, self._pictures, self._choices = network, pictures, choices
        self._kept: dict[tuple[int, int], Tensor] = {}

    def __call__(self, rows: Tensor) -> Tensor:
        keys = list(zip(rows.tolist(), torch.randint(len(self._choices), rows.shape).tolist(), strict=True))
        if not self._network.has_frozen_part:
            self._kept.clear()
        if new := [key for key in dict.fromkeys(keys) if key not in self._kept]:
            crops = [self._augmented(*key) for key in new]
            self._kept.update(zip(new, self._network.frozen_on_all_cores(crops), strict=True))
        return torch.stack([self._kept[key] for key in keys])

    def _augmented(self, row: int, choice: int) -> Image:
        picture = self._choices[choice](torch.from_numpy(self._pictures[row]).permute(2, 0, 1))
        return np.ascontiguousarray(picture.permute(1, 2, 0))


class Trainer:
    """Draws on PyTorch's global generator, as torchvision's transforms do."""

    def __init__(
        self,
        network: Tunable,
        pictures: Sequence[Image],
        owners: Ints,
        unlabelled: Sequence[Image],
        settings: Training,
    ) -> None:
        self._network, self._settings, self._owners = network, settings, torch.from_numpy(owners)
        random, fixed = augmentations.labelled(len(pictures[0]))
        draws = math.ceil(LABELLED_DRAWS / len(pictures))
        choices = [*([one] * draws for one in random), *([one] for one in fixed)]
        self._labelled = [Views(network, pictures, own) for own in choices]
        self._weak = Views(network, unlabelled, augmentations.WEAK)
        self._strong = Views(network, unlabelled, [augmentations.STRONG] * STRONG_DRAWS)
        self._unlabelled = len(unlabelled) if settings.unlabelled_weight else 0
        labelled = min(len(pictures), settings.batch_size) * len(self._labelled)
        most = labelled + min(self._unlabelled, settings.batch_size * settings.unlabelled_ratio)
        self._batch = Batch(most, SMALLEST_BATCH)

    def fixmatch(self, on_step: Callable[[], None]) -> Iterator[Epoch]:
        settings, network = self._settings, self._network
        rates = {
            network.body: settings.first_rate,
            network.classifier: settings.first_rate * settings.classifier_factor,
        }
        # Over a frozen trunk, new batch statistics only push every face beyond equation 10's bounds.
        learns_statistics = not network.has_frozen_part
        with closing(self._draws(self._draw_all)) as draws:
            means = self._descend(
                self._fixmatch_step, draws, rates, settings.epochs, on_step, learns_statistics
            )
            yield from (Epoch(number, 1, *figures) for number, figures in enumerate(means, 1))

    def triplets(self, on_step: Callable[[], None]) -> Iterator[Epoch]:
        settings, rates = self._settings, {self._network.body: self._settings.second_rate}
        with closing(self._draws(self._draw_labelled)) as draws:
            means = self._descend(self._triplet_step, draws, rates, settings.triplet_epochs, on_step, False)
            yield from (
                Epoch(number, 2, *figures) for number, figures in enumerate(means, settings.epochs + 1)
            )

    def _draws(self, draw: Callable[[], Draw]) -> Generator[Draw, None, None]:
        # A frozen trunk's draws are reused, and a CPU has no core to spare.
        if self._network.has_frozen_part or self._network.device == "cpu":
            return (draw() for _ in count())
        return drawn_ahead(draw, cores())

    def _draw_labelled(self) -> Draw:
        """The pictures under each augmentation, then their labels."""
        rows = torch.randperm(len(self._owners))[: self._settings.batch_size]
        yield torch.cat([views(rows) for views in self._labelled])
        yield self._owners[rows].repeat(len(self._labelled))

    def _draw_all(self) -> Draw:
        """Those, then any unlabelled faces under a weak augmentation and under a strong one."""
        yield from self._draw_labelled()
        if self._unlabelled:
            settings = self._settings
            rows = torch.randperm(self._unlabelled)[: settings.batch_size * settings.unlabelled_ratio]
            yield self._weak(rows)
            yield self._strong(rows)

    def _embed(self, inputs: Tensor) -> Tensor:
        """Where memory is short, in parts that are each run again for their gradients. The loss sees all."""
        if len(inputs) <= self._batch.size:
            return self._network.forward(inputs)
        # A checkpoint repeats dropout's draws only on the devices that its inputs are on.
        parts = inputs.to(self._network.device).tensor_split(math.ceil(len(inputs) / self._batch.size))
        return torch.cat([checkpoint(self._network, part, use_reentrant=False) for part in parts])

    def _fixmatch_step(self, draw: Draw) -> Sequence[Tensor]:
        settings, network = self._settings, self._network
        inputs, labels = next(draw), next(draw).to(network.device)
        if not self._unlabelled:
            return [losses.labelled_loss(network.logits(self._embed(inputs)), labels)] * 2
        with torch.no_grad():
            weak = network.logits(self._embed(next(draw)))
        logits = network.logits(self._embed(torch.cat([inputs, next(draw)])))
        known, strong = logits[: len(inputs)], logits[len(inputs) :]
        first = losses.labelled_loss(known, labels)
        second, share = losses.unlabelled_loss(weak, strong, settings.confidence)
        return first + settings.unlabelled_weight * second, first, second, share  # equation 3

    def _triplet_step(self, draw: Draw) -> Sequence[Tensor]:
        inputs, labels = next(draw), next(draw).to(self._network.device)
        return [losses.triplet_loss(self._embed(inputs), labels, self._settings.margin)]

    def _descend(
        self,
        step: Step,
        draws: Iterator[Draw],
        rates: dict[torch.nn.Module, float],
        epochs: int,
        on_step: Callable[[], None],
        learns_statistics: bool,
    ) -> Iterator[list[float]]:
        """Yields each epoch's mean figures, with the network ready for use."""
        groups = [{"params": part.parameters(), "lr": rate} for part, rate in rates.items()]
        optimiser, steps = torch.optim.SGD(groups, weight_decay=WEIGHT_DECAY), self._settings.steps
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda done: losses.cosine_decay(done, max(epochs, 1) * steps)
        )

        def find_gradients() -> list[float]:
            optimiser.zero_grad()
            loss, *parts = step(next(draws))
            loss.backward()  # type: ignore[no-untyped-call]
            return [figure.item() for figure in (loss, *parts)]

        for _ in range(epochs):
            self._network.train(learns_statistics)
            figures = []
            for _ in range(steps):
                figures.append(self._batch.fit(find_gradients))
                optimiser.step()
                schedule.step()
                if not math.isfinite(figures[-1][0]):
                    raise UserError("Training diverged. Lower the learning rates.")
                on_step()
            self._network.eval()
            yield np.mean(figures, 0).tolist()
