from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from annotations.timeline.agreement import agreement, majority, pooled_coverage
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge

FRAMES = 30
edges = st.integers(0, FRAMES)
lanes = st.lists(st.tuples(edges, edges).map(lambda pair: Slot(*sorted(pair))), max_size=4).map(merge)
timelines = st.dictionaries(st.sampled_from("abc"), lanes)


def frames_of(slots):
    return {frame for start, end in slots for frame in range(start, end)}


@given(timelines, timelines, lanes)
def test_kappa_and_iou_are_what_a_count_of_frames_gives(one, other, within):
    found, frames = agreement(one, other, within), sorted(frames_of(within))
    disagreed = by_chance = both = either = 0
    for key in {*one, *other}:
        ours, theirs = ([frame in frames_of(side.get(key, [])) for frame in frames] for side in (one, other))
        pairs = list(zip(ours, theirs, strict=True))
        expected = pytest.approx(cohen_kappa_score(ours, theirs)) if len({*ours, *theirs}) == 2 else None
        assert found.characters[key].kappa == expected
        both, either = both + sum(map(all, pairs)), either + sum(map(any, pairs))
        disagreed += sum(a != b for a, b in pairs)
        by_chance += sum(fmean(a != b for b in theirs) for a in ours)
    assert found.frames == len(frames)
    assert found.kappa == (pytest.approx(1 - disagreed / by_chance) if by_chance else None)
    assert found.iou == (both / either if either else None)


@given(st.lists(st.tuples(lanes, lanes.filter(bool), lanes), min_size=1, max_size=4))
def test_the_majority_is_that_of_those_who_vouch_for_a_frame(annotators):
    coverages = [Coverage(FRAMES, done, unsure) for _, done, unsure in annotators]
    votes = [(slots, coverage.counted) for (slots, _, _), coverage in zip(annotators, coverages, strict=True)]
    kept, counted = frames_of(majority(votes)), frames_of(pooled_coverage(coverages).counted)
    for frame in range(FRAMES):
        cast = [frame in frames_of(slots) for slots, vouched in votes if frame in frames_of(vouched)]
        assert (frame in counted) == bool(cast)
        if cast:
            assert (frame in kept) == (fmean(cast) > 0.5)
