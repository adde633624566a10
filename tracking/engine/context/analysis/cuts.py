"""Finding cuts as frames stream past. A flash is no cut, since the picture comes back after it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from annotations.media.frame import Frame
from tracking.engine.opencv import cv2
from tracking.engine.types import Floats

THUMBNAIL = 64
REACH = 4  # frames looked at on each side of a possible cut
FLASH = 3  # frames on each side that must all differ from those across the cut
LEAST_JUMP = 0.25
MOTION_DISCOUNT = 0.7  # of the nearby frame-to-frame change, which is motion and not a cut


@dataclass
class Glance:
    """A frame, with enough about it to compare it with others."""

    frame: Frame
    index: int
    tones: Floats
    layout: Floats
    colours: Floats
    step: float = 0
    starts_shot: bool = False

    @classmethod
    def of(cls, frame: Frame) -> "Glance":
        lifted = cv2.LUT(frame.rgb(THUMBNAIL), _SQUARE_ROOT)  # so that dark scenes count too
        tones = cv2.cvtColor(lifted, cv2.COLOR_RGB2GRAY).astype(np.float32)
        tones /= 16
        detail = (cv2.blur(tones, (3, 3)) - cv2.blur(tones, (19, 19))).ravel()
        counts = cv2.calcHist([lifted], [0, 1, 2], None, [8] * 3, [0, 256] * 3).ravel()
        layout = detail / np.sqrt(detail @ detail + np.float32(0.01 * detail.size))
        return cls(frame, frame.index, tones, layout, np.sqrt(counts / tones.size))

    def distance(self, other: "Glance") -> float:
        """About 0 for the same picture and 1 for unrelated ones."""
        colours = self.colours - other.colours
        return float(self.layout_distance(other) + np.sqrt(colours @ colours)) / 2

    def layout_distance(self, other: "Glance") -> float:
        """The same, blind to light and colour."""
        layout = self.layout - other.layout
        return float(layout @ layout) / 2


_SQUARE_ROOT = (np.sqrt(np.arange(256)) * 16).astype(np.uint8)


def mark_cuts(frames: Iterator[Frame]) -> Iterator[Glance]:
    """Every frame, in order. The first and last `REACH` frames are never marked."""
    window: deque[Glance | None] = deque([None] * (2 * REACH + 1), maxlen=2 * REACH + 1)
    for glance in chain(map(Glance.of, frames), repeat(None, REACH)):
        if glance and (previous := window[-1]):
            glance.step = glance.distance(previous)
        window.append(glance)
        if middle := window[REACH]:
            if middle.step > LEAST_JUMP and window[0] and window[-1]:
                around = list(window)
                before, after = (list(filter(None, side)) for side in (around[:REACH], around[REACH:]))
                middle.starts_shot = _is_cut(before, after)
            yield middle


def _is_cut(before: list[Glance], after: list[Glance]) -> bool:
    steps = sorted([0, 0, *(glance.step for glance in before + after[1:])])
    if after[0].step < steps[-1]:
        return False
    jump = min(old.distance(new) for old in before[-FLASH:] for new in after[:FLASH])
    return jump - MOTION_DISCOUNT * steps[-2] > LEAST_JUMP
