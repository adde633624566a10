"""Frame edges as the whole milliseconds, hundredths or steady frames that a file counts in."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from annotations.formats.document import Appearance
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot

Ranges = Sequence[Slot] | Sequence[Appearance]

_NTSC_RATES = [whole * 1000 / 1001 for whole in (24, 30, 48, 60, 120)]


def in_ticks(slots: Ranges, clock: FrameClock, per_second: float) -> list[tuple[int, int]]:
    """For each edge, the nearest tick that snaps back to it, or failing that the nearest."""
    starts, ends = _ticks(_edges(slots), clock, per_second).T
    return list(zip(starts.tolist(), np.maximum(ends, starts + 1).tolist(), strict=True))


def is_exact(slots: Ranges, clock: FrameClock, per_second: float) -> bool:
    edges = _edges(slots)
    return np.array_equal(clock.nearest_edges(_ticks(edges, clock, per_second) / per_second), edges)


def in_seconds(slots: Ranges, clock: FrameClock) -> list[tuple[float, float]]:
    """To the millisecond, or as much finer as it takes to name the same frames."""
    per_second = next(10**places for places in count(3) if places == 9 or is_exact(slots, clock, 10**places))
    return [(start / per_second, end / per_second) for start, end in in_ticks(slots, clock, per_second)]


def decimal(seconds: float) -> str:
    """Never with an exponent."""
    return f"{seconds:.9f}".rstrip("0").removesuffix(".")


def frame_rate(clock: FrameClock) -> float:
    """The steady rate that an editor would give the video. If its own varies, its usual one."""
    steps = np.diff(clock.edges)
    usual = np.sort(steps)[len(steps) // 2]
    # A mean, since some containers round each timestamp to the millisecond.
    rate = float(1 / steps[abs(steps - usual) <= usual / 4].mean())
    standard = min([max(round(rate), 1), *_NTSC_RATES], key=lambda each: abs(each - rate))
    frames_adrift = abs(standard / rate - 1) * clock.frames
    varies = np.ptp(steps) > usual / 2
    return float(standard) if frames_adrift < 0.25 or varies else rate


def _edges(slots: Ranges) -> NDArray[np.int64]:
    return np.array([(each.start, each.end) for each in slots], np.int64).reshape(-1, 2)


def _ticks(edges: NDArray[np.int64], clock: FrameClock, per_second: float) -> NDArray[np.int64]:
    exact = clock.edges[edges] * per_second
    nearest = np.rint(exact)
    other = nearest + np.sign(exact - nearest)
    nearest_fits, other_fits = (clock.nearest_edges(each / per_second) == edges for each in (nearest, other))
    return np.where(other_fits & ~nearest_fits, other, nearest).astype(np.int64)
