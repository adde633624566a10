from itertools import pairwise

from hypothesis import given

from annotations.timeline.slots import intersect, length, merge
from tests.support.slots import frames_in, slot_lists


@given(slot_lists())
def test_merging_keeps_the_frames_and_leaves_gaps_between_slots(slots):
    merged = merge(slots)
    assert frames_in(merged) == frames_in(slots)
    assert all(a.start < a.end < b.start for a, b in pairwise(merged))
    assert length(slots) == len(frames_in(slots))


@given(slot_lists(), slot_lists())
def test_the_intersection_holds_the_frames_in_both(a, b):
    assert frames_in(intersect(a, b)) == frames_in(a) & frames_in(b)
    assert intersect(a, b) == merge(intersect(b, a))
