"""`victer convert`."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from annotations.formats.table import FORMATS
from tests.support.documents import TWO_WAY
from tests.support.shots import dialogue_video
from tracking.engine.box_tracks import BoxTracks
from victer_web.cli import main

TABLES = {"0.csv": "start,end\n00:00:00:00,00:00:00:04\n", "3.csv": "start,end\n00:00:01:20,00:00:02:00\n"}


@pytest.fixture
def clip(tmp_path):
    (tmp_path / "clip/time_slot").mkdir(parents=True)
    for name, table in TABLES.items():
        (tmp_path / "clip/time_slot" / name).write_text(table)
    return tmp_path / "clip"


@pytest.fixture
def convert(numbered_file):
    def run(*arguments, video=numbered_file, fails=False):
        result = CliRunner().invoke(main, ["convert", *map(str, (*arguments, "--video", video))])
        assert (result.exit_code != 0) == fails, result.output
        assert isinstance(result.exception, SystemExit | None)
        return result.output

    return run


def tables_in(folder):
    return {path.name: path.read_text() for path in (folder / "time_slot").iterdir()}


@pytest.mark.parametrize("format", TWO_WAY)
def test_a_cfiv_folder_comes_back_from_each_format_with_its_numbers(convert, clip, tmp_path, format):
    between = tmp_path / f"between{FORMATS[format].suffix}"
    convert(clip, between, "--to", format)
    convert(between, tmp_path / "back", "--to", "cfiv")
    assert tables_in(tmp_path / "back") == TABLES


def test_the_suffix_names_the_format_and_one_character_can_be_picked(convert, clip, tmp_path):
    convert(clip / "time_slot", tmp_path / "cut.edl", "--character", "3")
    assert "00:00:01:05 00:00:02:00 00:00:00:00 00:00:00:20" in (tmp_path / "cut.edl").read_text()


def test_a_question_comes_with_the_option_that_answers_it(convert, tmp_path):
    (tmp_path / "a.csv").write_text("Ada,00:00:00:10,00:00:01:00\nAda,2,2\n")
    assert "Add --answer times=hundredths" in convert(tmp_path / "a.csv", tmp_path / "b.csv", fails=True)
    assert "Skipped: " in convert(tmp_path / "a.csv", tmp_path / "b.csv", "--answer", "times=frames")
    assert (tmp_path / "b.csv").read_text().split()[1:] == ["Ada,0.4,1"]


def test_an_earlier_timeline_in_the_output_folder_is_not_mixed_in(convert, clip, tmp_path):
    convert(clip, tmp_path / "out", "--to", "cfiv")
    convert(clip, tmp_path / "out", "--to", "cfiv", "--character", "3")
    assert list(tables_in(tmp_path / "out")) == ["3.csv"]


def test_a_run_folder_gives_boxes_and_says_that_a_model_made_it(convert, clip, tmp_path):
    (clip / "run.json").write_text("{}")
    box = np.float32([[0, 0, 1, 1]])
    BoxTracks(np.array([0]), np.array([30]), np.array([3]), box, box).save(clip / "boxes.npz")
    convert(clip, tmp_path / "boxes.txt", "--to", "mot")
    assert (tmp_path / "boxes.txt").read_text() == "31,2,1.00,1.00,160.00,96.00,1,1,1\n"
    assert (tmp_path / "boxes-labels.txt").read_text() == "Character 0\nCharacter 3\n"
    convert(clip, tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_text())["from_prediction"]


def test_shots_are_those_listed_or_else_found(convert, clip, tmp_path):
    def starts():
        convert(clip, tmp_path / "shots.csv", "--to", "shots", video=video)
        return [row.split(",")[1] for row in (tmp_path / "shots.csv").read_text().split()[1:]]

    video = dialogue_video(tmp_path / "talk.mp4", "AB", frames_each=30)
    assert starts() == ["0", "30"]
    (clip / "cuts.txt").write_text("0\n12\n")
    assert starts() == ["0", "12"]


def test_a_bad_input_ends_with_one_line_and_writes_nothing(convert, clip, tmp_path):
    (tmp_path / "bad.csv").write_text("Ada,0,1\nAda,2,1\n")
    out = tmp_path / "out"
    for arguments, cause in [
        ((tmp_path / "bad.csv", out, "--to", "cfiv"), "bad.csv, row 2: the end"),
        ((tmp_path / "gone.eaf", out, "--to", "csv"), "gone.eaf"),
        ((clip, out), "its suffix names no format"),
        ((clip, out, "--to", "mot"), "holds no boxes"),
        ((clip, out, "--to", "edl", "--character", "Cook"), "has no Cook"),
        ((clip, clip, "--to", "cfiv"), "is what is being read"),
        ((clip, clip / "time_slot/0.csv"), "is what is being read"),
        ((clip, tmp_path, "--to", "csv"), "must be a file"),
    ]:
        [line] = convert(*arguments, fails=True).splitlines()
        assert cause in line
    assert (out.exists(), tables_in(clip)) == (False, TABLES)
