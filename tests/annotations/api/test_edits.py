import io
import json
import random
import uuid
import zipfile
from pathlib import PurePosixPath

import pytest
from starlette.websockets import WebSocketDisconnect

from annotations.cuts import cuts_of, record_detected
from annotations.models import Timeline
from annotations.reassigning import reassign_character
from tests.annotations.api.test_timelines import import_files, lanes
from tests.web_helpers import slot


def stretch(state, start, end):
    return {"id": str(uuid.uuid4()), "state": state, "start": start, "end": end}


class Sheet:
    """A timeline through the API."""

    def __init__(self, client, timeline):
        self.client, self.row, self.url = client, timeline, f"/api/timelines/{timeline.pk}/"

    def get(self, route="", **params):
        return self.client.get(self.url + route, params=params).json()

    def post(self, route, **body):
        return self.client.post(self.url + route, json=body)

    def edit(self, **body):
        return self.post("edits/", **{"id": str(uuid.uuid4()), "base_version": self.get()["version"], **body})

    def state(self):
        cuts = self.client.get(f"/api/videos/{self.row.video_id}/cuts/").json()["frames"]
        return self.get()["slots"], self.get()["stretches"], cuts


@pytest.fixture
def truth(owner, video):
    return Sheet(owner, video.truth)


@pytest.fixture
def prediction(owner, video, admiral, pilot):
    timeline = Timeline.objects.create(video=video, kind="prediction")
    timeline.slots.create(character=admiral, start=10, end=40, confidence=0.5, evidence="face")
    return Sheet(owner, timeline)


def test_a_score_counts_what_is_done_and_sure_and_says_so(truth, prediction, admiral):
    def scored():
        score = prediction.get("score/")
        return score["iou"], score["counted_frames"], score["provisional"]

    truth.edit(put=[slot(admiral, 0, 20)])
    assert scored() == (10 / 40, 50, True)
    truth.edit(stretches=[stretch("done", 0, 25)])
    assert scored() == (10 / 25, 25, False)
    truth.edit(stretches=[stretch("unsure", 0, 10), stretch("unsure", 24, 30)])
    assert scored() == (10 / 14, 14, False)


def test_a_prediction_of_one_character_is_scored_on_them_alone(truth, prediction, admiral, pilot):
    truth.edit(put=[slot(admiral, 10, 40), slot(pilot, 0, 50)])
    Timeline.objects.filter(pk=prediction.row.pk).update(subject=admiral)
    assert prediction.get("score/")["iou"] == 1


def test_an_export_holds_only_what_counts_and_imports_with_its_stretches(owner, truth, admiral):
    truth.edit(put=[slot(admiral, 0, 50)], stretches=[stretch("done", 0, 30), stretch("unsure", 10, 20)])
    archive = zipfile.ZipFile(io.BytesIO(owner.get(truth.url + "export/").content))
    assert json.loads(archive.read("annotated.json"))["done"] == [[0, 30]]
    files = {PurePosixPath(name).name: archive.read(name) for name in archive.namelist()}

    truth.post("restore/", version=0)
    refused = import_files(owner, truth.row, files | {"annotated.json": b'{"done": [[0, 99]], "unsure": []}'})
    assert "annotated.json" in refused.json()["detail"]
    import_files(owner, truth.row, files)
    assert lanes(truth.row) == {"Admiral": [(0, 10), (20, 30)]}
    assert truth.row.coverage().counted == [(0, 10), (20, 30)]


def test_an_import_is_done_throughout_unless_the_annotator_has_marked_stretches(owner, truth, admiral):
    import_files(owner, truth.row, {"0.csv": b"0,1"})
    assert truth.row.coverage().done == [(0, 50)]
    truth.edit(stretches=[truth.get()["stretches"][0] | {"end": 10}])
    import_files(owner, truth.row, {"0.csv": b"0,1"})
    assert truth.row.coverage().done == [(0, 10)]


def test_bad_stretches_cuts_and_tags_are_refused(truth, admiral):
    truth.edit(stretches=[stretch("done", 10, 20)])
    for bad in (
        {"stretches": [stretch("done", 15, 25)]},
        {"stretches": [stretch("unsure", 45, 51)]},
        {"stretches": [stretch("maybe", 0, 1)]},
        {"add_cuts": [0]},
        {"add_cuts": [50]},
        {"put": [slot(admiral, 0, 1) | {"tags": ["x" * 41]}]},
    ):
        assert truth.edit(**bad).status_code == 400, bad
    assert truth.edit(stretches=[stretch("done", 30, 40)], base_version=0).status_code == 409
    assert truth.get()["version"] == 1


def test_corrected_cuts_outlast_detecting_again(truth, video):
    record_detected(video, [10, 20, 30])
    assert not cuts_of(video).corrected
    truth.edit(add_cuts=[22, 40], remove_cuts=[20, 30])
    record_detected(video, [10, 15, 20, 31, 41])
    assert cuts_of(video).frames == [10, 15, 22, 40]


def test_every_earlier_state_can_be_restored(truth, video, admiral, pilot):
    record_detected(video, [10, 20])
    chance, states = random.Random(1), [truth.state()]
    while len(states) < 15:
        slots, stretches, cuts = states[-1]
        start = chance.randrange(45)
        made = slot(chance.choice([admiral, pilot]), start, start + 5) | {"note": "=1+1", "tags": ["é"]}
        body = chance.choice(
            [
                {"put": [made]},
                {"put": [made | {"id": each["id"]} for each in slots[:1]]},
                {"stretches": [stretch(chance.choice(["done", "unsure"]), start, start + 5)]},
                {"delete": [each["id"] for each in slots[-1:] + stretches[:1]]},
                {"add_cuts": [start + 1], "remove_cuts": cuts[:1]},
            ]
        )
        if truth.edit(**body).is_success:
            states.append(truth.state())
    for version in chance.sample(range(15), 15):
        assert truth.post("restore/", version=version).is_success
        assert truth.state() == states[version]
    assert "no version 99" in truth.post("restore/", version=99).json()["detail"]


def test_an_edit_too_large_to_send_is_undone_and_redone_by_its_version(truth, admiral, pilot, monkeypatch):
    first = slot(admiral, 0, 5) | {"note": "kept"}
    truth.edit(put=[first, slot(pilot, 0, 5)], stretches=[stretch("done", 0, 9)], add_cuts=[9])
    before = truth.state()
    added = [first | {"end": 7}, slot(admiral, 10, 15), slot(admiral, 20, 25)]
    truth.edit(put=added, delete=[before[1][0]["id"]], add_cuts=[20], remove_cuts=[9])
    after = truth.state()

    monkeypatch.setattr("annotations.editing.MAX_SLOTS_PER_EDIT", 2)
    assert truth.edit(put=added).status_code == 413
    undo, redo = ({"version": 2, "backwards": backwards} for backwards in (True, False))
    assert truth.edit(replay=undo, base_version=1).status_code == 409
    assert truth.edit(replay=undo, add_cuts=[3]).status_code == 400
    assert truth.edit(replay=undo | {"version": 3}).status_code == 400
    assert truth.edit(replay=undo).is_success
    assert truth.state() == before
    assert truth.edit(replay=redo).is_success
    assert truth.state() == after


def test_the_history_and_the_changes_say_who_did_what(truth, teammate, admiral):
    first = slot(admiral, 5, 10) | {"note": "", "tags": []}
    truth.edit(put=[first], label="Draw")
    Sheet(teammate, truth.row).edit(put=[first | {"end": 20}], add_cuts=[30], label="Trim")
    fields = ("version", "author", "label", "characters", "start", "end")
    assert [[each[field] for field in fields] for each in truth.get("history/")["results"]] == [
        [2, "teammate", "Trim", [admiral.pk], 10, 30],
        [1, "owner", "Draw", [admiral.pk], 5, 10],
    ]
    assert truth.get("changes/", since=0) == {
        "version": 2,
        "from_prediction": False,
        "before": {"slots": [], "stretches": [], "cuts": [], "answers": []},
        "after": {"slots": [first | {"end": 20}], "stretches": [], "cuts": [30], "answers": []},
    }


def test_truth_that_has_seen_a_prediction_is_never_called_blind_again(
    owner, video, truth, prediction, admiral, pilot
):
    other = Sheet(owner, Timeline.objects.create(video=video, kind="prediction"))
    prediction.row.slots.create(character=pilot, start=0, end=50)
    truth.edit(put=[slot(pilot, 0, 5)])
    assert prediction.get("score/")["truth_origin"] == "blind"
    truth.edit(put=[slot(pilot, 7, 9)], blind=False)
    assert prediction.get("score/")["truth_origin"] == "sighted"

    truth.post("start-from/", prediction=prediction.row.pk)
    assert lanes(truth.row) == {"Admiral": [(10, 40)], "Pilot": [(0, 5), (7, 9)]}
    truth.post("restore/", version=0)
    assert [each.get("score/")["truth_origin"] for each in (prediction, other)] == ["this_run", "other_run"]
    assert truth.get()["from_prediction"]


def test_merged_characters_keep_their_slots_notes_and_past(owner, truth, prediction, admiral, pilot):
    truth.edit(put=[slot(admiral, 0, 10) | {"note": "hat"}, slot(pilot, 5, 20) | {"tags": ["speaking"]}])
    truth.edit(put=[slot(admiral, 30, 40)])
    reassign_character(admiral, pilot, owner.user)
    admiral.delete()
    assert lanes(truth.row) == {"Pilot": [(0, 20), (30, 40)]}
    assert [(each["character"], each["evidence"]) for each in prediction.get()["slots"]] == [
        (pilot.pk, "face")
    ]

    truth.post("restore/", version=1)
    assert [(each["end"], each["note"], each["tags"]) for each in truth.get()["slots"]] == [
        (20, "hat", ["speaking"])
    ]
    reassign_character(pilot, None, owner.user)
    pilot.delete()
    assert truth.post("restore/", version=1).is_success
    assert lanes(truth.row) == {}


def test_the_websocket_tells_members_of_edits_and_cuts(owner, outsider, truth, video):
    address, origin = f"ws://localhost/ws/timelines/{truth.row.pk}/", {"Origin": "http://localhost"}
    with pytest.raises(WebSocketDisconnect), outsider.websocket_connect(address, headers=dict(origin)):
        pass
    with owner.websocket_connect(address, headers=dict(origin)) as socket:
        assert socket.receive_json() == {"version": 0, "cuts_version": 0, "status": "draft"}
        truth.edit(add_cuts=[5])
        assert socket.receive_json() == {"version": 1, "cuts_version": 1, "status": "draft"}
