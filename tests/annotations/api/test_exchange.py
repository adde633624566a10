"""Previews, imports and exports in every format."""

import io
import json
import zipfile

import jsonschema
import numpy as np
import pytest

from annotations.cuts import cuts_of, record_detected
from annotations.formats.table import FORMATS
from annotations.models import Timeline
from tests.annotations.api.test_timelines import lanes
from tests.support.documents import TWO_WAY
from tests.web_helpers import add_face, admiral_photo, edit, encoded, slot
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.settings import RunSettings
from tracking.models import Run
from tracking.runs import start_run


@pytest.fixture
def truth(video):
    return video.truth


def send(client, timeline, route, name, content, **fields):
    data = {key: json.dumps(value) for key, value in fields.items()}
    return client.post(f"/api/timelines/{timeline.pk}/{route}/", files={"files": (name, content)}, data=data)


def export(client, timeline, **wanted):
    return client.get(f"/api/timelines/{timeline.pk}/export/", params=wanted)


def restore(client, timeline, version):
    client.post(f"/api/timelines/{timeline.pk}/restore/", json={"version": version}).raise_for_status()


def test_every_listed_format_downloads_and_those_that_are_read_come_back(owner, video, truth, admiral, pilot):
    owner.patch(f"/api/characters/{pilot.pk}/", json={"name": '=O\'Neil, "Jr" <&>'})
    edit(owner, truth, 0, [slot(admiral, 0, 1), slot(admiral, 49, 50), slot(pilot, 7, 33)])
    record_detected(video, [20])
    before, listed = lanes(truth), owner.get("/api/formats/").json()
    assert [each["name"] for each in listed if each["reads"]] == TWO_WAY

    responses = {each["name"]: export(owner, truth, to=each["name"]) for each in listed}
    assert [name for name, each in responses.items() if each.status_code != 200] == ["mot"]
    assert len({each.headers.get("Content-Disposition") for each in responses.values()}) == len(FORMATS)
    jsonschema.validate(responses["json"].json(), owner.get("/api/formats/json/schema/").json())
    for name in TWO_WAY:
        restore(owner, truth, 0)
        send(owner, truth, "import", f"a{FORMATS[name].suffix}", responses[name].content).raise_for_status()
        assert lanes(truth) == before, name


def test_an_export_may_hold_one_character(owner, truth, admiral, pilot):
    edit(owner, truth, 0, [slot(admiral, 0, 5), slot(pilot, 25, 50)])
    assert export(owner, truth, to="csv", character=pilot.pk).text.split()[1:] == ["Pilot,1,2"]


def test_a_preview_asks_then_tells_what_was_found_and_changes_nothing(owner, project, truth, admiral):
    table = b"name,start,end\nADMIRAL,0:00:00:10,0:00:01:00\nAdmiral,0,0.8\nCook,1,2\nCook,1,1\n"
    asking = send(owner, truth, "import/preview", "a.csv", table).json()
    assert ([each["key"] for each in asking["questions"]], asking["lanes"]) == (["times"], [])
    assert "Answer times=hundredths" in send(owner, truth, "import", "a.csv", table).json()["detail"]

    preview = send(owner, truth, "import/preview", "a.csv", table, answers={"times": "frames"}).json()
    found = [
        (each["name"], each["segments"], each["slots"], each["seconds"], each["character"])
        for each in preview["lanes"]
    ]
    assert found == [("ADMIRAL", 2, 1, 1, admiral.pk), ("Cook", 1, 1, 1, None)]
    assert preview["skipped"] == ["Segments that have no length, or begin as the video ends (1)"]
    assert (truth.edits.count(), project.characters.count()) == (0, 1)


def test_names_can_be_joined_and_skipped_and_the_import_undone(owner, project, truth, admiral, pilot):
    edit(owner, truth, 0, [slot(admiral, 40, 50), slot(pilot, 40, 50)])
    table = b"Adm.,0,1\nAdmiral,0.4,1.2\nPilot,0,1\nCook,1,2\n"
    chosen = {"Adm.": admiral.pk, "Pilot": "skip"}
    send(owner, truth, "import", "a.csv", table, characters=chosen, done=False).raise_for_status()
    assert lanes(truth) == {"Admiral": [(0, 30)], "Pilot": [(40, 50)], "Cook": [(25, 50)]}
    assert truth.coverage().done == []
    restore(owner, truth, 1)
    assert lanes(truth) == {"Admiral": [(40, 50)], "Pilot": [(40, 50)]}


def test_a_fault_in_the_last_lane_leaves_no_character_behind(owner, project, truth):
    refused = send(owner, truth, "import", "a.csv", f"Cook,0,1\n{'x' * 999},0,1\n".encode())
    assert "name must have" in refused.json()["detail"]
    assert (project.characters.count(), truth.edits.count()) == (0, 0)


def own_json(*names, **more):
    characters = [
        {"name": name, "slots": [{"start": 0, "end": 9, "note": "n", "tags": ["t"]}]} for name in names
    ]
    content = {"format": "victer-timeline", "version": 1, "video": {"frames": 50}, "characters": characters}
    return json.dumps(content | more).encode()


def test_our_json_brings_notes_tags_stretches_cuts_and_its_origin(owner, video, truth, admiral):
    more = {"done": [[0, 30]], "unsure": [[5, 6]], "cuts": [12], "from_prediction": True}
    timeline = send(owner, truth, "import", "a.json", own_json("Admiral", **more)).json()
    assert [(each["note"], each["tags"]) for each in timeline["slots"]] == [("n", ["t"])]
    assert (timeline["from_prediction"], cuts_of(video).frames) == (True, [12])
    assert export(owner, truth, to="json").json().items() >= more.items()


def test_what_a_file_calls_unfinished_is_not_left_marked_as_done(owner, truth, admiral, pilot):
    send(owner, truth, "import", "a.json", own_json("Admiral", "Pilot", done=[[0, 40]]))
    send(owner, truth, "import", "a.json", own_json("Pilot", done=[[20, 50]], unsure=[[25, 30]]))
    assert truth.coverage().counted == [(20, 25), (30, 40)]
    send(owner, truth, "import", "a.json", own_json("Admiral", "Pilot", done=[[0, 50]]))
    assert truth.coverage().whole


def test_an_import_larger_than_an_edit_can_be_replaced_and_restored(owner, truth, admiral, monkeypatch):
    monkeypatch.setattr("annotations.editing.MAX_SLOTS_PER_EDIT", 2)
    monkeypatch.setattr("annotations.storing._BATCH", 2)
    send(owner, truth, "import", "a.csv", b"Admiral,0,0.2\nAdmiral,0.4,0.6\nAdmiral,1,2\n")
    send(owner, truth, "import", "a.csv", b"Admiral,0,2\n")
    assert lanes(truth) == {"Admiral": [(0, 50)]}
    restore(owner, truth, 1)
    assert lanes(truth) == {"Admiral": [(0, 5), (10, 15), (25, 50)]}


def test_a_runs_boxes_download_as_mot(owner, video, admiral, pilot, work):
    add_face(owner, admiral, encoded(admiral_photo()))
    work()
    run = start_run(video, RunSettings())
    assert owner.get(f"/api/runs/{run.pk}/mot/").status_code == 404
    run.timeline = Timeline.objects.create(video=video, kind="prediction")
    run.timeline.slots.create(character=pilot, start=3, end=4)
    run.save()
    box = np.float32([[0.5, 0.5, 1, 1]])
    BoxTracks(np.array([0]), np.array([3]), np.array([pilot.pk]), box, box).save(run.folder / Run.BOXES)

    archive = zipfile.ZipFile(io.BytesIO(owner.get(f"/api/runs/{run.pk}/mot/").content))
    assert archive.read("gt.txt") == b"4,2,81.00,49.00,80.00,48.00,1,1,1\n"
    assert archive.read("labels.txt") == b"Admiral\nPilot\n"
