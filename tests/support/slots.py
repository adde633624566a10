import numpy as np
from hypothesis import strategies as st

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot


def steady_clock(frames, rate):
    return FrameClock(np.arange(frames + 1) / rate)


def slot_lists(frames=60):
    """Unsorted slots that may overlap, touch or be empty."""
    edge = st.integers(0, frames)
    return st.lists(st.tuples(edge, edge).map(lambda edges: Slot(*sorted(edges))), max_size=6)


def frames_in(slots):
    return {frame for start, end in slots for frame in range(start, end)}
