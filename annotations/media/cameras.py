"""Which shots come from the same camera, going by the layout of light and colour in tiny frames."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from annotations.media.stills import Stills
from annotations.timeline.slots import Slot

SHOTS_BACK = 12
LEAST_LIKENESS = 0.6


def same_camera(stills: Stills, shot: Slot, earlier: Sequence[Slot]) -> list[Slot]:
    """Those of the last few `earlier` shots that look like `shot`, the latest first."""
    return [each for each in earlier[::-1][:SHOTS_BACK] if likeness(stills, each, shot) >= LEAST_LIKENESS]


def likeness(stills: Stills, earlier: Slot, later: Slot) -> float:
    """A correlation, up to 1. A camera mostly takes up where it left off, so the near ends are compared."""
    ends = (earlier.end - 1, (earlier.start + earlier.end) // 2)
    starts = (later.start, (later.start + later.end) // 2)
    return max(float(_layout(stills, end) @ _layout(stills, start)) for end in ends for start in starts)


def _layout(stills: Stills, frame: int) -> NDArray[np.float32]:
    pixels = stills.tiny(frame).astype(np.float32)
    # Measured from each row's mean, so that black bars and a shared horizon make nothing alike.
    layout: NDArray[np.float32] = (pixels - pixels.mean(axis=1, keepdims=True)).ravel()
    return layout / np.float32(np.linalg.norm(layout) + 1)
