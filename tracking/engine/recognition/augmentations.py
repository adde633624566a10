"""Appendix A. Each takes and gives a 3 x side x side tensor of bytes. Sizes are for a side of 160."""

from collections.abc import Callable

import torch
from torch import Tensor
from torchvision.transforms import v2

Augmentation = Callable[[Tensor], Tensor]

PAPERS_SIDE, CUTOUT, GREY = 160, 16, 127


def cutout(picture: Tensor) -> Tensor:
    side = picture.shape[-1]
    hole = round(side * CUTOUT / PAPERS_SIDE)
    top, left = torch.randint(side - hole + 1, (2,)).tolist()
    erased: Tensor = v2.functional.erase(picture, top, left, hole, hole, torch.tensor(GREY))
    return erased


def labelled(side: int) -> tuple[list[Augmentation], list[Augmentation]]:
    """Table A.4: the four random augmentations, and the three that only lower the resolution."""
    changes = (
        v2.ColorJitter(brightness=0.5),
        v2.ColorJitter(contrast=0.5),
        v2.ColorJitter(saturation=0.5),
        v2.RandomResizedCrop(side, scale=(0.8, 1), ratio=(0.83, 1.2)),
    )
    return (
        [v2.Compose([v2.RandomHorizontalFlip(), change, v2.RandomRotation(5), cutout]) for change in changes],
        [v2.Compose([v2.Resize(round(side * low / PAPERS_SIDE)), v2.Resize(side)]) for low in (100, 70, 50)],
    )


WEAK: list[Augmentation] = [v2.Identity(), v2.functional.horizontal_flip]
STRONG: Augmentation = v2.Compose([v2.RandAugment(), cutout])
