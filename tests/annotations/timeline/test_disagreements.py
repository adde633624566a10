from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annotations.timeline.disagreements import disagreements
from annotations.timeline.slots import Slot, subtract
from tests.support.slots import frames_in, slot_lists, steady_clock

CLOCK = steady_clock(60, 10)
timelines = st.dictionaries(st.integers(0, 3), slot_lists())


@given(slot_lists(), slot_lists())
def test_subtracting_leaves_the_frames_of_one_side_alone(a, b):
    assert frames_in(subtract(a, b)) == frames_in(a) - frames_in(b)


def test_each_kind_is_told_apart_and_the_longest_comes_first():
    truth = {1: [Slot(0, 20), Slot(30, 45)], 2: [Slot(50, 60)]}
    predicted = {1: [Slot(3, 10), Slot(11, 20)], 2: [Slot(30, 42), Slot(44, 60)]}
    assert disagreements(truth, predicted, CLOCK) == [
        ("wrong_character", 30, 42, 1.2, 1, 2),
        ("extra", 45, 50, 0.5, None, 2),
        ("edge", 0, 3, 0.3, 1, None),
        ("missed", 42, 44, 0.2, 1, None),
        ("missed", 10, 11, 0.1, 1, None),
        ("wrong_character", 44, 45, 0.1, 1, 2),
    ]


@given(timelines, timelines, st.none() | slot_lists())
def test_every_wrong_frame_is_listed_once_and_under_its_kind(truth, predicted, within):
    counted = set(range(60)) if within is None else frames_in(within)
    true, said = (
        {(who, frame) for who, slots in side.items() for frame in frames_in(slots) & counted}
        for side in (truth, predicted)
    )
    found = disagreements(truth, predicted, CLOCK, within)
    cells = [(one, frame) for one in found for frame in range(one.start, one.end)]
    assert Counter((one.true, at) for one, at in cells if one.true is not None) == Counter(true - said)
    assert Counter((one.predicted, at) for one, at in cells if one.predicted is not None) == Counter(
        said - true
    )
    missed, extra = ({at for one, at in cells if one.kind == kind} for kind in ("missed", "extra"))
    assert not missed & extra
    for one in found:
        assert (None not in (one.true, one.predicted)) == (one.kind == "wrong_character")
        if one.kind == "edge":
            who = one.predicted if one.true is None else one.true
            assert one.end - one.start <= 5
            assert len({(who, one.start - 1), (who, one.end)} & true & said) == 1
    assert [one.seconds for one in found] == sorted((one.seconds for one in found), reverse=True)
