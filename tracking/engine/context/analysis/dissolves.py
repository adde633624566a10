"""Finding dissolves: the picture changes, and unlike in motion, halfway it is a blend of both ends."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np

from tracking.engine.context.analysis.cuts import Glance

SPANS = (7, 12)  # frames each way, for short dissolves and long ones
REACH = max(SPANS)
LEAST_CHANGE, MOST_UNEXPLAINED = 0.3, 0.35
EARLY = 3  # frames by which a dissolve is noticed before its middle


def mark_dissolves(glances: Iterator[Glance]) -> Iterator[Glance]:
    """Starts a shot in the middle of each dissolve that is clear of other cuts."""
    window: deque[Glance | None] = deque([None] * (2 * REACH + 1), maxlen=2 * REACH + 1)
    quiet_until = 0
    for glance in chain(glances, repeat(None, REACH)):
        window.append(glance)
        if middle := window[REACH]:
            around = list(filter(None, window))
            is_clear = len(around) == len(window) and not any(other.starts_shot for other in around)
            if is_clear and middle.index >= quiet_until and any(_is_midway(around, span) for span in SPANS):
                around[REACH + EARLY].starts_shot = True
                quiet_until = middle.index + 2 * REACH
            yield middle


def _is_midway(around: list[Glance], span: int) -> bool:
    before, middle, after = around[REACH - span], around[REACH], around[REACH + span]
    if before.layout_distance(after) < LEAST_CHANGE:
        return False
    first, between, last = (np.square(glance.tones).ravel() for glance in (before, middle, after))
    whole, part = (tones - first - (tones - first).mean() for tones in (last, between))
    size = whole @ whole + 1e-3
    progress = part @ whole / size
    return bool(
        abs(progress - 0.5) < 0.12 and np.square(part - progress * whole).sum() < MOST_UNEXPLAINED**2 * size
    )
