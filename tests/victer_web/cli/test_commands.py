"""The `victer` command, as a process."""

import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.support.videos import ffmpeg

# Runs the command, and fails it if it looks up or connects to any host.
OFFLINE = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        print(event, details, file=sys.stderr, flush=True)
        os._exit(9)
sys.addaudithook(refuse)
"""
MAIN = "from victer_web.cli import main; main()"


def victer(*arguments, before=""):
    command = [sys.executable, "-c", before + MAIN, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def tracked(sample_folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("run") / "out"
    process = victer("track", sample_folder, "--out", out, "--save-video")
    assert process.returncode == 0, process.stderr
    return out


def test_help_loads_nothing_heavy():
    report = "import atexit, sys; atexit.register(lambda: print({'numpy', 'django'} & set(sys.modules)));"
    output = victer("--help", before=report).stdout
    assert all(command in output for command in ("track", "score", "probe", "models", "serve", "worker"))
    assert output.endswith("set()\n")


def test_probe_gives_the_facts_as_json(sample_folder):
    facts = json.loads(victer("probe", sample_folder / "sample.mp4", "--json").stdout)
    assert facts == {"frames": 576, "width": 768, "height": 432, "duration": 24}


def test_track_writes_slots_a_record_and_a_chart_and_score_agrees(tracked, sample_folder):
    run = json.loads((tracked / "run.json").read_text())
    assert sorted(path.name for path in (tracked / "time_slot").iterdir()) == ["0.csv", "1.csv"]
    assert run["settings"] == {"method": "context"}
    assert len(run["models"]) == 4
    assert run["timings"]
    assert run["score"]["iou"] > 0.85
    assert "Character 1, true" in "".join(ElementTree.parse(tracked / "timeline.svg").getroot().itertext())
    slots = (sample_folder / "time_slot", tracked / "time_slot")
    assert (
        json.loads(victer("score", *slots, "--video", sample_folder / "sample.mp4", "--json").stdout)
        == run["score"]
    )


def test_the_saved_video_has_every_frame_and_the_timeline_below(tracked):
    facts = json.loads(victer("probe", tracked / "drawn.mp4", "--json").stdout)
    assert (facts["frames"], facts["duration"], facts["width"]) == (576, 24, 768)
    assert facts["height"] > 432


def test_answers_to_its_questions_change_the_result(tracked, sample_folder, tmp_path):
    [question, *unanswered] = json.loads((tracked / "questions.json").read_text())
    (answers := tmp_path / "answers.json").write_text(
        json.dumps([{**question, "present": False}, *unanswered]), "utf-8-sig"
    )
    assert victer("track", sample_folder, "--out", tmp_path / "out", "--answers", answers).returncode == 0
    slots = json.loads((tmp_path / "out" / "run.json").read_text())["slots"][str(question["character"])]
    middle = (question["start"] + question["end"]) / 2 * 24
    assert slots
    assert not any(slot["start"] <= middle < slot["end"] for slot in slots)
    assert question not in json.loads((tmp_path / "out" / "questions.json").read_text())


@pytest.mark.parametrize("method", ["context", "victer"])
def test_a_run_reaches_no_host_and_needs_no_django(tracked, sample_folder, tmp_path, method):
    ffmpeg("-ss", 12, "-i", sample_folder / "sample.mp4", "-frames:v", 4, video := tmp_path / "Zoë 李 👀.mp4")
    arguments = (video, "--faces", sample_folder / "face", "--out", tmp_path / "out", "--method", method)
    process = victer("track", *arguments, "--no-cache", before=OFFLINE + "sys.modules['django'] = None\n")
    assert (process.returncode, process.stderr) == (0, "")
    assert (tmp_path / "out" / "time_slot" / "0.csv").read_text() == "start,end\n00:00:00:00,00:00:00:17\n"


def test_models_lists_each_role_with_its_choice(tracked):
    lines = victer("models", "list").stdout.splitlines()
    assert sum(line.startswith("  *") and "present" in line for line in lines) == 4


def not_a_video(folder):
    (folder / "sample.mp4").write_text("notes")


def blank_picture(folder):
    Image.new("RGB", (200, 200), "grey").save(folder / "face" / "1_blank.PNG")


def backwards_slot(folder):
    (folder / "time_slot" / "0.csv").write_text("start,end\n00:00:05:00,00:00:04:00\n")


def wrong_answer(folder):
    (folder / "a.json").write_text('[{"character": 7, "start": 1, "end": 2, "present": true}]')
    return ["--answers", folder / "a.json"]


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (not_a_video, "sample.mp4"),
        (blank_picture, "1_blank.PNG: no face"),
        (backwards_slot, "0.csv"),
        (wrong_answer, "a.json, entry 1"),
        (lambda folder: ["--faces", folder / "nowhere"], "nowhere"),
        (lambda folder: ["--stride", 0], "--stride"),
        (lambda folder: ["--out", folder], "would be overwritten"),
    ],
)
def test_bad_input_ends_with_one_line_and_writes_nothing(tracked, sample_folder, tmp_path, spoil, named):
    folder = shutil.copytree(sample_folder, tmp_path / "sample")
    process = victer("track", folder, "--out", tmp_path / "out", *(spoil(folder) or ()))
    [line] = process.stderr.splitlines()
    assert process.returncode == 1
    assert named in line
    assert not (tmp_path / "out").exists()
    assert not (folder / "run.json").exists()
