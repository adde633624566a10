"""`victer evaluate`, and `track` with a query, on a two-second CFIV folder."""

import csv
import json
import shutil
from xml.etree import ElementTree

import pytest
import skimage.data
from click.testing import CliRunner
from PIL import Image

from annotations.media.decode import decode
from annotations.media.probe import probe
from tests.support.videos import encode
from victer_web.cli import main

BRIEF = ["--epochs", 1, "--triplet-epochs", 1, "--steps", 1, "--batch-size", 2, "--unlabelled-ratio", 1]


def victer(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def clip(sample_folder, tmp_path_factory):
    """Both characters for a second, then a stranger."""
    folder = tmp_path_factory.mktemp("cfiv") / "=vct1"
    for name in ("face", "test"):
        shutil.copytree(sample_folder / "face", folder / name)
    for name in ("time_slot", "unseen"):
        (folder / name).mkdir()
    Image.fromarray(skimage.data.camera()[60:220, 160:320]).save(folder / "unseen" / "0_0.png")
    frames = decode(probe(sample_folder / "sample.mp4"), 288, 336)
    encode(folder / "video.mp4", [frame.rgb(448) for frame in frames if frame.index % 4 == 0], rate=6)
    for who in (0, 1):
        (folder / "time_slot" / f"{who}.csv").write_text("start,end\n00:00:00:00,00:00:01:00\n")
    return folder


def test_evaluate_makes_the_three_tables_and_resumes(clip, tmp_path):
    command = ["evaluate", clip.parent, "--out", tmp_path, "--stride", 2, *BRIEF]
    printed = victer(*command).output
    assert all(f"Table {number}: " in printed for number in (1, 2, 3))
    tables = json.loads((tmp_path / "evaluation.json").read_text())["tables"]
    accuracy = {(row["training"], row["labels"]): row["mean"] for row in tables["table-1"]["rows"]}
    assert len(accuracy) == 10
    assert accuracy["No fine-tuning", "2"] == 100
    assert tables["separation"]["rows"][0]["mean"] > 0.2
    assert tables["table-3"]["rows"][0]["method"] == "Model training [s]"

    header, *rows = csv.reader((tmp_path / "table-2.csv").read_text().splitlines())
    assert header == ["Method", "Stride", "'=vct1"]
    assert [row[0] for row in rows] == [
        "Faces only",
        "ViCTer (StrongSORT)",
        "ViCTer (OC-SORT)",
        "DVT",
        "Context",
    ]
    assert [float(row[2]) for row in rows] == [round(row["mean"], 1) for row in tables["table-2"]["rows"]]
    victer("track", clip, "--method", "victer", "--stride", 2, *BRIEF, "--out", tmp_path / "alone")
    alone = json.loads((tmp_path / "alone" / "run.json").read_text())
    assert (alone["settings"]["finetune"], len(alone["epochs"])) == ("top", 2)
    assert float(rows[2][2]) == round(100 * alone["score"]["iou"], 1) > 0
    figure = "".join(ElementTree.parse(tmp_path / "timelines" / "=vct1.svg").getroot().itertext())
    assert all(f"Character 1, {lane}" in figure for lane in ("faces only", "ViCTer", "true"))
    # The times are equal only if they are remembered.
    assert json.loads(victer(*command, "--json").output)["tables"] == tables


def test_evaluate_names_what_is_wrong_before_it_starts(clip, tmp_path):
    assert "holds no CFIV folder" in victer("evaluate", tmp_path).output
    assert "holds no clip named vct9" in victer("evaluate", clip, "--timed", "vct9").output


def test_a_query_needs_no_pictures_and_is_scored_on_its_character_alone(clip, tmp_path):
    query = ["--method", "dvt", "--query", "2:60,30,150,150", "--character", 1, "--truth", clip]
    assert victer("track", clip / "video.mp4", *query, "--out", tmp_path).exit_code == 0
    run = json.loads((tmp_path / "run.json").read_text())
    assert run["settings"] == {"method": "dvt", "skip": 60, "similarity": 0.7}
    assert list(run["score"]["characters"]) == ["1"]
    assert run["score"]["iou"] == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--query", "2:60,30,150,150"], "--query is for --method dvt"),
        (["--method", "dvt", "--query", "60,30,150,150"], "is not FRAME:X,Y,W,H"),
        (["--method", "dvt", "--query", "2:60,30,0,150"], "must have a width and a height"),
        (["--method", "dvt", "--query", "99:60,30,150,150"], "has no frame 99"),
        (["--method", "dvt", "--query", "2:900,900,50,50"], "no face was found"),
        (["--margin", "nan"], "not a number"),
    ],
)
def test_a_bad_query_or_setting_gets_one_line(clip, tmp_path, options, cause):
    result = victer("track", clip, *options, "--out", tmp_path)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert cause in result.output


def test_only_annotated_frames_are_scored(clip, tmp_path):
    shutil.copytree(clip / "time_slot", tmp_path / "time_slot")
    (tmp_path / "time_slot" / "0.csv").write_text("start,end\n0,0.5\n")
    command = ["score", tmp_path / "time_slot", clip, "--video", clip / "video.mp4"]
    assert json.loads(victer(*command, "--json").output)["iou"] == 0.75
    (tmp_path / "annotated.json").write_text('{"done": [[0, 3]], "unsure": []}')
    assert json.loads(victer(*command, "--json").output)["iou"] == 1
    assert "Only the annotated frames count" in victer(*command).output
