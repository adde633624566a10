import lap
import numpy as np

from tracking.engine.types import Floats


def best_pairs(gains: Floats, least: float) -> list[tuple[int, int]]:
    """The rows and columns, each used once, that gain the most in all beyond `least` a pair."""
    if not gains.size:
        return []
    _, columns, _ = lap.lapjv((least - gains.astype(np.float64)).clip(max=0), extend_cost=True)
    return [
        (row, int(column)) for row, column in enumerate(columns) if column >= 0 and gains[row, column] > least
    ]
