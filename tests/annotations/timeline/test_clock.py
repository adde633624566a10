import numpy as np
import pytest

from annotations.timeline.clock import FrameClock

CLOCK = FrameClock(np.array([0, 0.1, 0.2, 1.0, 1.1]))


def test_a_clock_has_one_more_edge_than_frames():
    assert (CLOCK.frames, CLOCK.duration, CLOCK.time_of(3)) == (4, 1.1, 1.0)


@pytest.mark.parametrize(
    ("seconds", "frame", "edge"),
    [(-1, 0, 0), (0, 0, 0), (0.06, 0, 1), (0.1, 1, 1), (0.59, 2, 2), (0.61, 2, 3), (1.1, 3, 4), (9, 3, 4)],
)
def test_a_time_falls_in_one_frame_and_snaps_to_the_nearest_edge(seconds, frame, edge):
    assert (CLOCK.frame_at(seconds), CLOCK.nearest_edge(seconds)) == (frame, edge)
