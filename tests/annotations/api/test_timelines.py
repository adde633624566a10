import io
import json
import uuid
import zipfile
from pathlib import PurePosixPath

import pytest

from annotations.models import Timeline
from tests.web_helpers import edit, slot


@pytest.fixture
def truth(video):
    return video.truth


def lanes(timeline):
    found = {}
    for each in timeline.slots.all():
        found.setdefault(each.character.name, []).append((each.start, each.end))
    return found


def import_files(client, timeline, files, characters=None):
    data = {} if characters is None else {"characters": json.dumps(characters)}
    parts = [("files", pair) for pair in files.items()]
    return client.post(f"/api/timelines/{timeline.pk}/import/", files=parts, data=data)


def test_edits_add_move_and_delete_slots_and_record_their_author(owner, teammate, truth, admiral, pilot):
    first, second = slot(admiral, 0, 10), slot(admiral, 10, 50)
    assert edit(owner, truth, 0, [first, second]).json() == {"version": 1}
    moved = slot(pilot, 5, 6, first["id"])
    assert edit(teammate, truth, 1, [moved], [second["id"]]).json() == {"version": 2}

    timeline = owner.get(f"/api/timelines/{truth.pk}/").json()
    unsaid = {"note": "", "tags": [], "confidence": None, "evidence": None}
    assert (timeline["version"], timeline["slots"]) == (2, [moved | unsaid])
    assert [each.author.username for each in truth.edits.order_by("version")] == ["owner", "teammate"]


def test_an_edit_that_is_sent_again_is_applied_once(owner, truth, admiral):
    key, first = str(uuid.uuid4()), slot(admiral, 0, 10)
    edit(owner, truth, 0, [first], key=key)
    edit(owner, truth, 1, delete=[first["id"]])
    assert edit(owner, truth, 0, [first], key=key).json() == {"version": 1}
    assert lanes(truth) == {}


def test_two_tabs_keep_edits_to_different_lanes_and_conflict_on_the_same(owner, truth, admiral, pilot):
    edit(owner, truth, 0, [slot(admiral, 0, 10)])
    assert edit(owner, truth, 0, [slot(pilot, 0, 10)]).json() == {"version": 2}
    refused = edit(owner, truth, 0, [slot(admiral, 20, 30)])
    assert (refused.status_code, refused.json()["code"]) == (409, "conflict")
    assert lanes(truth) == {"Admiral": [(0, 10)], "Pilot": [(0, 10)]}


def test_a_slot_deleted_in_one_tab_is_not_silently_revived_in_another_lane(owner, truth, admiral, pilot):
    first = slot(admiral, 0, 10)
    edit(owner, truth, 0, [first])
    edit(owner, truth, 1, delete=[first["id"]])
    assert edit(owner, truth, 1, [slot(pilot, 0, 10, first["id"])]).status_code == 409


def test_an_edit_with_one_bad_slot_changes_nothing(owner, outsider, truth, admiral, pilot):
    foreign = outsider.user.projects.create(name="Other").characters.create(name="Other", colour=0)
    first, good = slot(admiral, 10, 20), slot(pilot, 0, 5)
    edit(owner, truth, 0, [first])
    frames = [(19, 25), (0, 50), (30, 30), (40, 30), (-1, 5), (45, 51), (45, 10**30)]
    for bad in [*(slot(admiral, *each) for each in frames), slot(foreign, 0, 5), good]:
        assert edit(owner, truth, 1, [good, bad]).status_code == 400, bad
    assert lanes(truth) == {"Admiral": [(10, 20)]}
    assert truth.edits.count() == 1


def test_an_edit_may_name_30000_slots_and_no_more(owner, truth):
    keys = [uuid.UUID(int=number).hex for number in range(30_001)]
    assert edit(owner, truth, 0, delete=keys).status_code == 413
    assert edit(owner, truth, 0, delete=keys[1:]).status_code == 200


def test_a_prediction_is_never_edited(owner, video, admiral):
    prediction = Timeline.objects.create(video=video, kind="prediction")
    assert edit(owner, prediction, 0, [slot(admiral, 0, 10)]).status_code == 400
    assert import_files(owner, prediction, {"0.csv": b"0,1"}).status_code == 400


def test_an_import_goes_by_place_and_replaces_only_its_own_lanes(owner, truth, admiral, pilot):
    edit(owner, truth, 0, [slot(admiral, 0, 5), slot(pilot, 0, 5)])
    files = {"1.csv": b"start,end\n00:00:01:00,00:00:02:00\n", "4.csv": b"start;end\r\n0;0.4\r\n"}
    for version in (2, 3):
        assert import_files(owner, truth, files).json()["version"] == version
        assert lanes(truth) == {"Admiral": [(0, 5)], "Pilot": [(25, 50)], "Character 4": [(0, 10)]}


def test_an_import_prefers_the_users_choice_then_names(owner, truth, admiral, pilot):
    names = json.dumps({0: "pilot", 1: "Cook", 2: "Cook", 3: "Admiral"}).encode()
    files = {f"{number}.csv": f"start,end\n0,0.{2 * number + 2}\n".encode() for number in range(4)}
    import_files(owner, truth, {**files, "characters.json": names}, {2: admiral.pk, 3: None})
    assert lanes(truth) == {
        "Pilot": [(0, 5)],
        "Cook": [(0, 10)],
        "Admiral": [(0, 15)],
        "Admiral (2)": [(0, 20)],
    }


def test_a_refused_import_names_the_cause_and_changes_nothing(owner, project, truth, admiral):
    good = b"start,end\n0,1\n"
    cases = [
        ({"5.csv": good, "6.csv": b"start,end\n0,1\n2,1\n"}, None, "6.csv"),
        ({"5.csv": good, "6.csv": good, "7.csv": good}, {6: admiral.pk, 7: admiral.pk}, "both go to Admiral"),
        ({"5.csv": good, "6.csv": good}, {6: 999}, "not in this project"),
        ({"5.csv": good}, ["nonsense"], "Characters"),
        ({"5.csv": good, "characters.json": b'{"5": "\\ud800"}'}, None, "name"),
    ]
    for files, characters, cause in cases:
        assert cause in import_files(owner, truth, files, characters).json()["detail"]
    assert (lanes(truth), project.characters.count()) == ({}, 1)


def test_an_export_imports_as_the_same_frames(owner, video, truth, admiral, pilot):
    owner.patch(f"/api/videos/{video.pk}/", json={"name": 'Zoë 李 "\r\n../👀.mp4'})
    owner.patch(f"/api/characters/{pilot.pk}/", json={"name": "../x"})
    slots = [slot(admiral, 0, 1), slot(admiral, 49, 50), slot(pilot, 7, 33)]
    edit(owner, truth, 0, slots)
    before = lanes(truth)

    response = owner.get(f"/api/timelines/{truth.pk}/export/")
    assert (
        response.headers["Content-Disposition"] == "attachment; filename*=utf-8''zo%C3%AB-%E6%9D%8E-truth.zip"
    )
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    assert sorted(archive.namelist()) == ["characters.json", "time_slot/0.csv", "time_slot/1.csv"]

    admiral.delete()
    import_files(owner, truth, {PurePosixPath(name).name: archive.read(name) for name in archive.namelist()})
    assert lanes(truth) == before


def test_an_export_numbers_the_whole_cast_without_gaps(owner, project, truth, admiral, pilot):
    cook = project.characters.create(name="Cook", colour=2)
    edit(owner, truth, 0, [slot(cook, 0, 25)])
    admiral.delete()
    archive = zipfile.ZipFile(io.BytesIO(owner.get(f"/api/timelines/{truth.pk}/export/").content))
    assert json.loads(archive.read("characters.json")) == {"0": "Pilot", "1": "Cook"}

    tables = {name: archive.read(f"time_slot/{name}") for name in ("0.csv", "1.csv")}
    assert import_files(owner, truth, tables).status_code == 200
    assert lanes(truth) == {"Cook": [(0, 25)]}


def test_a_score_is_pooled_and_null_where_nothing_can_be_compared(owner, video, truth, admiral, pilot):
    edit(owner, truth, 0, [slot(admiral, 0, 10), slot(admiral, 10, 20)])
    prediction = Timeline.objects.create(video=video, kind="prediction")
    prediction.slots.create(character=admiral, start=10, end=40)

    score = owner.get(f"/api/timelines/{prediction.pk}/score/", params={"truth": truth.pk}).json()

    assert (score["iou"], score["precision"], score["recall"]) == (10 / 40, 10 / 30, 10 / 20)
    assert [(each["character"], each["iou"], each["true_frames"]) for each in score["characters"]] == [
        (admiral.pk, 0.25, 20),
        (pilot.pk, None, 0),
    ]


def test_timelines_of_different_videos_are_not_compared(owner, truth, ready_video, numbered_file):
    other = ready_video(numbered_file).truth
    assert owner.get(f"/api/timelines/{truth.pk}/score/", params={"truth": other.pk}).status_code == 400
