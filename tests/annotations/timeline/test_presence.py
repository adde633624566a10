import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotations.timeline.clock import FrameClock
from annotations.timeline.presence import Presence
from annotations.timeline.slots import Slot, merge
from tests.support.slots import frames_in, slot_lists

LENGTHS = np.random.default_rng(0).uniform(0.01, 0.2, 60)
CLOCK = FrameClock(np.cumsum([0, *LENGTHS]))
LANES = st.dictionaries(st.integers(0, 3), slot_lists())


def counted_frames(lanes, within):
    return [frames_in(lanes.get(character, [])) & frames_in(within) for character in range(4)]


@given(LANES, slot_lists())
def test_time_together_is_that_of_the_frames_in_common_at_a_variable_rate(lanes, within):
    presence, frames = Presence.of(lanes, within, CLOCK), counted_frames(lanes, within)
    seen = presence.characters
    assert sorted(seen) == [character for character in range(4) if frames[character]]
    expected = [sum(LENGTHS[frame] for frame in frames[a] & frames[b]) for a in seen for b in seen]
    assert presence.shared_seconds().ravel().tolist() == pytest.approx(expected)


@given(LANES, slot_lists(), st.sets(st.integers(0, 3), min_size=1, max_size=2), st.sets(st.integers(0, 3)))
def test_a_search_gives_the_longest_ranges_of_just_the_matching_frames(lanes, within, present, absent):
    presence, frames = Presence.of(lanes, within, CLOCK), counted_frames(lanes, within)
    matching = set.intersection(*(frames[each] for each in present)).difference(
        *(frames[each] for each in absent)
    )
    found = presence.edges[presence.find(present, absent)].tolist()
    assert [Slot(*each) for each in found] == merge(Slot(frame, frame + 1) for frame in matching)
