"""What a format writes, it reads as the same frames and names."""

import json
from dataclasses import replace

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.formats.document import Appearance, Document, Lane
from annotations.formats.own_json import SCHEMA
from annotations.timeline.clock import FrameClock
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge
from tests.support.documents import (
    AWKWARD_NAMES,
    TWO_WAY,
    VIDEO,
    document_of,
    read_back,
    slots_of,
    video_of,
    written,
)
from tests.support.slots import slot_lists, steady_clock

RATES = [10, 24000 / 1001, 25, 30000 / 1001, 60, 240]
CLOCKS = {
    "fixed": st.sampled_from(RATES).map(lambda rate: steady_clock(60, rate)),
    "variable": st.lists(st.floats(0.002, 2), min_size=60, max_size=60).map(
        lambda steps: FrameClock(np.cumsum([0, *steps]))
    ),
}
names = (
    (
        st.text(
            st.characters(
                exclude_categories=("C", "Z"), exclude_characters="\ufffd", include_characters=" '="
            )
        )
        | st.sampled_from(AWKWARD_NAMES)
    )
    .map(str.strip)
    .filter(bool)
)
lanes = st.dictionaries(
    st.sampled_from(["Ada", "Ben", "Cy"]), slot_lists().map(merge).filter(bool), min_size=1
)

each_format = pytest.mark.parametrize("format", TWO_WAY)


@each_format
@pytest.mark.parametrize("rate", CLOCKS)
@settings(max_examples=30)
@given(data=st.data(), slots=lanes)
def test_any_slots_come_back_as_the_same_frames(format, rate, data, slots):
    document = document_of(slots, video_of(data.draw(CLOCKS[rate])))
    assert slots_of(read_back(format, document)) == slots


@each_format
@pytest.mark.parametrize("rate", RATES)
def test_one_frame_touching_and_last_frame_slots_survive_hours_in(format, rate):
    last = 400_000
    single = [(frame, frame + 1) for frame in (0, *range(last - 99, last, 2))]
    document = document_of({"Ada": single, "Ben": [(0, 7), (7, 9)]}, video_of(steady_clock(last, rate)))
    assert slots_of(read_back(format, document)) == {"Ada": single, "Ben": [(0, 9)]}


@each_format
@settings(max_examples=40)
@given(name=names)
def test_any_name_comes_back_intact(format, name):
    assert slots_of(read_back(format, document_of({name: [(3, 9)]}))) == {name: [(3, 9)]}


@each_format
def test_awkward_names_keep_their_own_slots(format):
    slots = {name: [(start, start + 5)] for start, name in enumerate(AWKWARD_NAMES)}
    assert slots_of(read_back(format, document_of(slots))) == slots


@pytest.mark.parametrize("format", sorted(set(TWO_WAY) - {"csv", "xlsx", "rttm"}))
def test_a_format_that_can_list_the_cast_keeps_its_order_and_the_absent(format):
    slots = {"Zed": [(50, 60)], "Never seen": [], "Ada": [(0, 5)]}
    assert list(slots_of(read_back(format, document_of(slots))).items()) == list(slots.items())


@pytest.mark.parametrize("format", sorted(set(TWO_WAY) - {"json"}))
def test_only_what_is_done_and_sure_is_written(format):
    coverage = Coverage(5000, done=[Slot(0, 100)], unsure=[Slot(20, 30)])
    document = document_of({"Ada": [(10, 50), (90, 200), (300, 400)]}, coverage=coverage)
    assert slots_of(read_back(format, document)) == {"Ada": [(10, 20), (30, 50), (90, 100)]}


def test_our_own_format_loses_nothing_and_follows_its_schema():
    appearances = [Appearance(0, 7, "sits\ndown", ("back", "dark")), Appearance(7, 900, "", (), 0.5, "face")]
    document = Document(
        VIDEO,
        [Lane("Ada", appearances, colour=4), Lane("Ben", [], colour=0)],
        Coverage(5000, [Slot(0, 100)], [Slot(20, 30)]),
        cuts=[12, 400],
        kind="correction",
        from_prediction=True,
    )
    assert read_back("json", document) == document
    for each in (document, replace(document, coverage=None, cuts=None, kind=None)):
        jsonschema.validate(json.loads(written("json", each)), SCHEMA)
