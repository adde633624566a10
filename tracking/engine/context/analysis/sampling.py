"""Choosing the frames to run the detectors on: few where the picture is still, more where it changes."""

from collections.abc import Iterator

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot
from tracking.engine.context.analysis.cuts import Glance
from tracking.engine.opencv import cv2

# A frame is sampled once (seconds since the last sample, change since it) reaches any of these.
TRIGGERS = ((0.15, 3.0), (0.24, 1.0), (0.49, 0.0))


def choose_samples(glances: Iterator[Glance], chunk: Slot, clock: FrameClock) -> Iterator[Glance]:
    """Always takes the first frame of a shot and of the chunk. Use each frame before asking for the next."""
    last: Glance | None = None
    for glance in glances:
        within = chunk.start <= glance.index < chunk.end
        if within and (last is None or glance.starts_shot or _is_due(last, glance, clock)):
            last = glance
            yield glance
        del glance.frame  # the cut finders keep past glances, and a 4K frame is 12 MB


def _is_due(last: Glance, glance: Glance, clock: FrameClock) -> bool:
    waited = clock.time_of(glance.index) - clock.time_of(last.index)
    if waited < TRIGGERS[0][0]:
        return False
    # The most changed region, since someone who enters at an edge changes little overall.
    change = cv2.blur(cv2.absdiff(glance.tones, last.tones), (12, 12)).max()
    return any(waited >= seconds and change >= least for seconds, least in TRIGGERS)
