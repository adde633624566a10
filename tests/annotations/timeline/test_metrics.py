import json
import subprocess
import sys
from itertools import groupby
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotations.formats import cfiv
from annotations.media.probe import probe
from annotations.timeline.metrics import score
from annotations.timeline.slots import Slot
from tests.support.slots import frames_in, slot_lists

timelines = st.dictionaries(st.integers(0, 3), slot_lists())


def test_iou_is_pooled_with_the_mean_beside_it():
    truth = {"lead": [Slot(0, 90)], "extra": [Slot(0, 10)], "absent": []}
    summary = score(truth, {"lead": [Slot(0, 90)]}).summary()
    characters = summary.pop("characters")
    by_frame = {"iou": 0.9, "precision": 1.0, "recall": 0.9, "mean_iou": 0.5}
    assert summary == by_frame | {"slot_f1": 2 / 3, "median_edge_error": 0}
    assert characters["extra"] == {
        "iou": 0,
        "precision": None,
        "recall": 0,
        "slot_f1": 0,
        "median_edge_error": None,
        "true_frames": 10,
        "predicted_frames": 0,
    }
    assert characters["absent"]["iou"] is None


@given(timelines, timelines, st.none() | slot_lists())
def test_scores_match_a_count_of_frames(truth, predicted, within):
    counted = set(range(60)) if within is None else frames_in(within)

    def cells(timeline, keys):
        return {(key, frame) for key in keys for frame in frames_in(timeline.get(key, [])) & counted}

    def ratios(keys):
        true, said = cells(truth, keys), cells(predicted, keys)
        return tuple(len(true & said) / len(whole) if whole else None for whole in (true | said, said, true))

    result = score(truth, predicted, within)
    assert set(result.characters) == {*truth, *predicted}
    assert (result.iou, result.precision, result.recall) == ratios(result.characters)
    for key, one in result.characters.items():
        assert (one.iou, one.precision, one.recall) == ratios([key])


def test_slot_f1_shows_the_fragments_that_iou_hides():
    result = score({0: [Slot(0, 100)]}, {0: [Slot(start, start + 24) for start in range(0, 100, 25)]})
    assert (result.iou, result.slot_f1, result.median_edge_error) == (0.96, 0, None)


@given(timelines, timelines, st.none() | slot_lists())
def test_slot_figures_match_a_search_over_runs_of_frames(truth, predicted, within):
    counted = set(range(60)) if within is None else frames_in(within)

    def runs(slots):
        present = frames_in(slots) & counted
        return [set(frames) for there, frames in groupby(range(60), present.__contains__) if there]

    def figures(keys):
        sides = [(runs(truth.get(key, [])), runs(predicted.get(key, []))) for key in keys]
        pairs = [(a, b) for true, said in sides for a in true for b in said if len(a & b) / len(a | b) >= 0.5]
        errors = [abs(edge(a) - edge(b)) for a, b in pairs for edge in (min, max)]
        slots = sum(len(true) + len(said) for true, said in sides)
        return 2 * len(pairs) / slots if slots else None, median(errors) if errors else None

    result = score(truth, predicted, within)
    assert (result.slot_f1, result.median_edge_error) == figures(result.characters)
    for key, one in result.characters.items():
        assert (one.slot_f1, one.median_edge_error) == figures([key])


def test_scores_agree_with_an_independent_scorer_on_every_clip(shared, tmp_path):
    clips = sorted((shared / "clips").iterdir())
    assert clips
    for clip in clips:
        clock = probe(cfiv.find_parts(clip).video).clock
        truth = cfiv.read_time_slot_folder(clip, clock)
        late = {
            key: [Slot(min(a + 20, b), min(b + 7, clock.frames)) for a, b in own]
            for key, own in truth.items()
        }
        out = tmp_path / clip.name
        (out / "time_slot").mkdir(parents=True)
        for path, data in cfiv.time_slot_files(late, clock).items():
            (out / path).write_bytes(data)
        command = [sys.executable, shared / "tools/score.py", clip / "time_slot", out / "time_slot"]
        theirs, ours = json.loads(subprocess.check_output(command)), score(truth, late).summary()
        assert {key: ours[key] for key in theirs} == pytest.approx(theirs, abs=0.005)
