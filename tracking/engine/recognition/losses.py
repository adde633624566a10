"""Equations 1 to 5, and the learning rate's schedule."""

import math

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy


def labelled_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Equation 1. There is a row for each augmentation of each picture."""
    return cross_entropy(logits, labels)


def unlabelled_loss(weak_logits: Tensor, strong_logits: Tensor, confidence: float) -> tuple[Tensor, Tensor]:
    """Equation 2, and the share of faces that got a pseudo label."""
    chances, labels = weak_logits.detach().softmax(1).max(1)
    confident = (chances > confidence).float()
    return (confident * cross_entropy(strong_logits, labels, reduction="none")).mean(), confident.mean()


def triplet_loss(embeddings: Tensor, labels: Tensor, margin: float) -> Tensor:
    """Equations 4 and 5 on unit vectors, with every positive and the hardest negative.

    It is the mean over those triplets: the sum would tie the learning rate to the size of the cast.
    """
    squared = 2 - 2 * embeddings @ embeddings.T
    same = labels[:, None] == labels
    hardest = squared.masked_fill(same, math.inf).amin(1, keepdim=True)
    positives = same & ~torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    return (squared - hardest + margin).relu()[positives].mean()


def cosine_decay(step: int, steps: int) -> float:
    """The share of the initial learning rate, from section 4.2."""
    return math.cos(7 * math.pi * step / (16 * steps))
