from collections.abc import Callable, Sequence
from itertools import accumulate

Share = Callable[[float], None]
"""Takes the share of some work that is done. Raising stops the work."""


def split_progress(progress: Share, weights: Sequence[float]) -> list[Share]:
    """One for each part of the work, in order."""
    total = sum(weights) or 1

    def part(before: float, weight: float) -> Share:
        return lambda share: progress((before + share * weight) / total)

    return list(map(part, accumulate(weights, initial=0), weights))
