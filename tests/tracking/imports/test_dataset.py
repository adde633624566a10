import json
import zipfile

import pytest

from annotations.formats import cfiv
from annotations.media.probe import probe
from annotations.models import Job
from tests.support.datasets import as_json, exported, files_in, imported, table, truth_by_name, unzipped
from tests.support.videos import numbered_video
from tests.support.zips import zipped
from tests.web_helpers import blank_photo, encoded, stored_files, upload

FIRST, SECOND = table(("00:00:00:20", "00:00:01:00")), table(("00:00:01:96", "00:00:02:00"))
SLOTS = [[(5, 25)], [(49, 50)]]


@pytest.fixture(autouse=True)
def no_face_checks(monkeypatch):
    """They would only load a detector, and are tested on their own."""
    monkeypatch.setattr("tracking.face_checks.check_face", lambda lease: lease.fail("Not checked."))


def folder(name, video=None, **more):
    files = {"face/0_a.png": encoded(blank_photo()), "time_slot/0.csv": FIRST, "time_slot/1.csv": SECOND}
    files |= {f"{name}.mp4": video.read_bytes()} if video else {}
    return inside(name, files | more)


def inside(top, files):
    return {f"{top}/{name}": content for name, content in files.items()}


def without_top(files):
    return {name.partition("/")[2]: content for name, content in files.items()}


CLUTTER = {"__MACOSX/vct2/face/._0_a.png": b"\0", "vct2/.DS_Store": b"", "vct2/face/Thumbs.db": b"\0"}
PACKINGS = {
    "folders": lambda a, b: a | b | CLUTTER,
    "a zip each": lambda a, b: {"vct2.zip": zipped(a | CLUTTER), "vct10.ZIP": zipped(b)},
    "zips with no top folder": lambda a, b: {
        "vct2.zip": zipped(without_top(a)),
        "vct10.zip": zipped(without_top(b)),
    },
    "extra top folders": lambda a, b: {"all.zip": zipped(inside("Downloads/CFIV", a | b | CLUTTER))},
    "zips in a zip": lambda a, b: {"all.zip": zipped({"vct2.zip": zipped(a), "vct10.zip": zipped(b)})},
    "beside its own zip": lambda a, b: a | b | {"vct2.zip": zipped(a)},
    "from Windows": lambda a, b: {"all.zip": zipped({k.replace("/", "\\"): v for k, v in (a | b).items()})},
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_dataset_gives_the_same_project_however_it_is_packed(owner, work, numbered_file, media, packing):
    project, record = imported(owner, work, PACKINGS[packing](folder("vct2", numbered_file), folder("vct10")))

    assert (record["summary"], record["notes"]) == (
        "2 videos and 4 characters, with 1 video file still to attach",
        [],
    )
    first, second = project.videos.all()
    assert [(first.name, first.state), (second.name, second.state)] == [
        ("vct2.mp4", "ready"),
        ("vct10.mp4", "missing"),
    ]
    assert truth_by_name(first) == dict(zip(["vct2 character 0", "vct2 character 1"], SLOTS, strict=True))
    assert [each.faces.count() for each in project.characters.all()] == [1, 0, 1, 0]
    assert stored_files(media / "uploads") + stored_files(media / "scratch") == []


def overstated(data):
    at = data.index(b"PK\x01\x02") + 24
    return data[:at] + (2**31).to_bytes(4, "little") + data[at + 4 :]


def vct2(**files):
    return {"all.zip": zipped(folder("vct1") | folder("vct2", **files))}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (vct2(**{"../../x.png": b"x"}), "holds a path that leads out of it"),
        ({**folder("vct1"), "../x.png": b"x"}, "holds a path that leads out of it"),
        ({"vct1.zip": overstated(zipped(folder("vct1")))}, "would unpack to 2,048 MiB"),
        ({"all.zip": zipped({"vct1.zip": overstated(zipped(folder("vct1")))})}, "would unpack to 2,048 MiB"),
        ({"vct1.zip": zipped(folder("vct1"), zipfile.ZIP_STORED)[:-30]}, "damaged or truncated"),
        ({"notes.zip": zipped({"notes.txt": b"x"})}, "neither a project archive nor a CFIV dataset"),
        (vct2(**{"vct2.mp4": b"Not a video."}), "vct2.mp4 is a text file"),
        (vct2(**{"time_slot/1.csv": table((1, 2), (5, 4))}), "vct2/time_slot/1.csv, row 3"),
        (vct2(**{"characters.json": b"{"}), "vct2: characters.json is not valid JSON"),
        (vct2(**{"about.json": b'{"labels": "model",}'}), "vct2: about.json is not valid JSON"),
        (vct2(**{"annotated.json": b""}), "vct2: annotated.json should list"),
    ],
    ids=[
        "climbs",
        "climbs loose",
        "huge",
        "huge inside",
        "cut",
        "other",
        "no video",
        "backwards",
        "names",
        "about",
        "empty coverage",
    ],
)
def test_a_faulty_dataset_is_refused_whole_with_its_cause(owner, work, media, files, cause):
    project, record = imported(owner, work, files)
    assert cause in record["job"]["error"]
    assert (project.videos.count(), project.characters.count(), record["can_retry"]) == (0, 0, False)
    owner.delete(f"/api/imports/{record['id']}/").raise_for_status()
    assert stored_files(media) == []


def test_what_is_left_out_is_listed(owner, work):
    odd = {"face/0_b.png": b"Not a picture.", "face/Ada.png": b"", "face/2_a.png": encoded(blank_photo())}
    _, record = imported(owner, work, folder("vct1", **odd) | {"trailer.mp4": b"x"})
    assert record["job"]["state"] == "done"
    assert len(record["notes"]) == 4
    for name in ("face/Ada.png", "face/0_b.png", "no table for character 2", "trailer.mp4"):
        assert name in " ".join(record["notes"])


def test_a_split_or_a_maker_is_understood_as_typed_or_else_noted(owner, work):
    typed = {"about.json": as_json({"split": "Val.", "labels": "Model labelled"})}
    unknown = {"about.json": as_json({"split": "spare"})}
    project, record = imported(owner, work, folder("vct1", **typed) | folder("vct2", **unknown))
    assert list(project.videos.values_list("split", "stated_maker")) == [("validation", "model"), ("", "")]
    assert record["notes"] == [
        "vct2/about.json: 'spare' was passed over, since split must be one of train, validation, test."
    ]


def test_times_wait_for_their_video_and_a_wrong_one_loses_nothing(owner, work, numbered_file, tmp_path):
    about = {"about.json": as_json({"sha256": "0" * 64, "labels": "model"})}
    project, _ = imported(owner, work, folder("vct1", **about) | folder("vct2"))
    first, second = (f"/api/videos/{video.pk}/" for video in project.videos.all())
    files = unzipped(exported(owner, work, "dataset", project=project.pk)["content"])
    assert (files["vct2/time_slot/0.csv"], files["vct2/time_slot/1.csv"]) == (FIRST, SECOND)
    assert json.loads(files["vct1/about.json"])["labels"] == "model"

    short = numbered_video(tmp_path / "short.mp4", frames=5).read_bytes()
    upload(owner, project.pk, short, "any.mp4", video=project.videos.first().pk)
    work()
    assert owner.get(first).json()["state"] == "missing"
    assert "doesn't fit the imported times" in owner.get(first).json()["job"]["error"]

    slow = numbered_video(tmp_path / "slow.mkv", frames=20, rate=10).read_bytes()
    assert upload(owner, project.pk, numbered_file.read_bytes(), "VCT1.mp4") == first
    assert upload(owner, project.pk, slow, "any.mkv", video=project.videos.last().pk) == second
    work()
    assert [owner.get(url).json()["other_copy"] for url in (first, second)] == [True, False]
    assert list(truth_by_name(project.videos.first()).values()) == SLOTS
    assert truth_by_name(project.videos.last())["vct2 character 0"] == [(2, 10)]
    assert project.videos.first().truth.coverage().done == [(0, 50)]


def test_a_runs_output_never_passes_for_a_persons_work(owner, work, numbered_file):
    project, _ = imported(owner, work, folder("vct1", numbered_file, **{"run.json": b"{}"}))
    again = exported(owner, work, "dataset", project=project.pk, with_videos=True)
    copy, _ = imported(owner, work, {again["name"]: again["content"]})

    [candidate] = owner.get("/api/exports/candidates/", params={"project": copy.pk}).json()
    assert candidate["made_by"] == "model"
    assert copy.videos.get().truth.from_prediction


def test_the_real_clips_import_and_export_with_the_same_slots(owner, work, shared, monkeypatch):
    """All but the proxies, which would take minutes and touch no slot."""
    monkeypatch.setattr("annotations.tasks._proxy", lambda *arguments: None)
    clips = sorted((shared / "clips").iterdir())
    project, record = imported(owner, work, files_in(shared / "clips"))
    assert (record["job"]["error"], record["notes"]) == ("", [])
    assert set(project.jobs.filter(kind=Job.Kind.PREPARE_VIDEO).values_list("state", flat=True)) == {"done"}

    files = unzipped(exported(owner, work, "dataset", project=project.pk)["content"])

    for number, clip in enumerate(clips, 1):
        clock = probe(clip / f"{clip.name}.mp4").clock
        tables = {name: data for name, data in files.items() if name.startswith(f"vct{number}/time_slot/")}
        assert cfiv.read_time_slots(tables, clock) == cfiv.read_time_slot_folder(clip, clock)
        assert sum(name.startswith(f"vct{number}/face/") for name in files) == len(list(clip.glob("face/*")))
        assert json.loads(files[f"vct{number}/about.json"])["labels"] == "model"
