"""Who made a timeline, and what it vouches for, as they pass from one part of the app to the next."""

import json

import numpy as np
import pytest

from tests.support.datasets import as_json, exported, imported, start_import, table, unzipped
from tests.support.projects import add_run, add_timed_video
from tests.support.teams import assign, mark, move
from tests.support.zips import zipped

WHOLE = (0, 100)


@pytest.fixture
def film(project, admiral, pilot):
    return add_timed_video(project, "film.mp4", np.arange(101) / 10)


def address(timeline):
    return f"/api/timelines/{getattr(timeline, 'pk', timeline)}/"


def correct(client, run):
    return client.post("/api/corrections/", json={"run": run.pk}).json()["id"]


def bring(client, timeline, name, content, **form):
    client.post(f"{address(timeline)}import/", files={"files": (name, content)}, data=form).raise_for_status()


def makers(client, project, labels="truth"):
    found = client.get("/api/exports/candidates/", params={"project": project.pk, "labels": labels}).json()
    return [each["made_by"] for each in found]


def screen_time(client, project):
    return client.get(f"/api/projects/{project.pk}/screen-time/").json()


@pytest.mark.parametrize("way", ["start-from", "promote", "json", "track", "about", "settle"])
def test_a_models_slots_are_a_models_until_a_person_changes_one(way, owner, member, film, admiral, pilot):
    run, truth = add_run(film, {admiral: [(0, 10)], pilot: []}), address(film.truth)
    start = {"prediction": run.timeline_id}
    beside = {"track": {"run.json": b"{}"}, "about": {"about.json": as_json({"labels": "model"})}}
    if way == "start-from":
        owner.post(f"{truth}start-from/", json=start).raise_for_status()
        mark(owner, truth, done=WHOLE).raise_for_status()
    elif way == "promote":
        owner.post(f"/api/corrections/{correct(owner, run)}/promote/").raise_for_status()
    elif way == "json":
        bring(owner, film.truth, "run.json", owner.get(f"{address(run.timeline)}export/?to=json").content)
        mark(owner, truth, done=WHOLE).raise_for_status()
    elif way == "settle":
        team = [member(name, "annotator") for name in ("ann", "bob")]
        for annotator, own in zip(team, assign(owner, film, *team), strict=True):
            annotator.post(f"{own}start-from/", json=start).raise_for_status()
            mark(annotator, own, done=WHOLE)
            move(annotator, own, "submit").raise_for_status()
        owner.post(f"{truth}settle/").raise_for_status()
    else:
        bring(owner, film.truth, "vct1.zip", zipped({"time_slot/0.csv": table((0, 1)), **beside[way]}))

    assert makers(owner, film.project) == ["model"]
    assert "ground truth labelled by a model" in screen_time(owner, film.project)["statement"]
    mark(owner, truth, (pilot, 20, 30)).raise_for_status()
    assert makers(owner, film.project) == ["corrected"]


def test_a_model_labelled_dataset_stays_one_through_merging_cuts_and_json(owner, work, numbered_file):
    files = {
        "vct1/vct1.mp4": numbered_file.read_bytes(),
        "vct1/about.json": as_json({"labels": "model"}),
        "vct1/time_slot/0.csv": table((0, 1)),
        "vct1/time_slot/1.csv": table((0.4, 2)),
    }
    project, _ = imported(owner, work, files)
    video, (one, other) = project.videos.get(), project.characters.all()
    owner.post(f"/api/characters/{one.pk}/merge/", json={"into": other.pk}).raise_for_status()
    mark(owner, address(video.truth), add_cuts=[7]).raise_for_status()

    assert makers(owner, project) == ["model"]
    assert owner.get(f"/api/videos/{video.pk}/timelines/").json()[0]["made_by"] == "model"
    copy = add_timed_video(project, "copy", np.arange(51) / 25)
    bring(owner, copy.truth, "truth.json", owner.get(f"{address(video.truth)}export/?to=json").content)
    assert makers(owner, project) == ["model", "model"]
    # Another model's labels are still an independent test of a run.
    run = add_run(copy, {other: [(0, 10)]})
    assert owner.get(f"{address(run.timeline)}score/").json()["truth_origin"] == "blind"


def test_no_person_is_credited_with_a_file_that_names_no_maker(owner, work, film, pilot):
    bring(owner, film.truth, "times.csv", b"character,start,end\nAdmiral,0,1\n")
    mark(owner, address(film.truth), (pilot, 20, 30), blind=False).raise_for_status()

    files = unzipped(exported(owner, work, "dataset", project=film.project_id)["content"])
    assert json.loads(files["vct1/about.json"])["labels"] == "unstated"
    assert b"name no maker. Edited with a prediction in sight." in files["README.md"]


def test_whoever_imports_can_name_the_maker_of_files_that_name_none(owner, work, film, pilot):
    times = b"character,start,end\nAdmiral,0,1\n"
    bring(owner, film.truth, "times.csv", times)
    bring(owner, film.truth, "other.csv", b"character,start,end\nPilot,2,3\n", made_by="person")
    assert makers(owner, film.project) == ["unstated"]
    bring(owner, film.truth, "both.csv", times + b"Pilot,2,3\n", made_by="person")
    files = unzipped(exported(owner, work, "dataset", project=film.project_id)["content"])
    assert b"Marked by a person. As stated on import." in files["README.md"]

    tables = {"a/time_slot/0.csv": table((0, 1)), "b/time_slot/0.csv": table((0, 1)), "b/run.json": b"{}"}
    start_import(owner, film.project_id, tables, made_by="person")
    work()
    assert makers(owner, film.project) == ["person", "person", "model"]


def test_a_copy_that_nobody_has_corrected_displaces_no_ones_work(owner, film, admiral):
    run = add_run(film, {admiral: [(0, 10)]})
    correct(owner, run)
    assert makers(owner, film.project, "corrections") == []

    mark(owner, address(correct(owner, run)), (admiral, 50, 70))
    correct(owner, run)
    assert makers(owner, film.project, "corrections") == ["corrected"]
    assert screen_time(owner, film.project)["seconds"] == [[3, None]]


def test_ground_truth_with_nothing_done_goes_into_no_dataset(owner, film, admiral):
    mark(owner, address(film.truth), (admiral, 0, 10))
    for body in ({}, {"videos": [film.pk]}):
        refusal = owner.post("/api/exports/dataset/", json={"project": film.project_id, **body})
        assert refusal.status_code == 400
        assert "marked as done" in refusal.json()["detail"]


def test_someone_whom_a_run_did_not_look_for_is_never_said_to_be_absent(owner, work, film, admiral, pilot):
    run = add_run(film, {admiral: [(0, 10)]})
    files = unzipped(
        exported(owner, work, "dataset", project=film.project_id, labels="predictions")["content"]
    )
    assert json.loads(files["vct1/characters.json"]) == {"0": "Admiral"}

    owner.post(f"/api/corrections/{correct(owner, run)}/promote/").raise_for_status()
    assert screen_time(owner, film.project)["seconds"] == [[1, None]]
    assert makers(owner, film.project) == []


def test_a_search_for_one_face_never_stands_for_the_whole_cast(owner, film, admiral, pilot):
    run = add_run(film, {pilot: [(0, 10)]}, "dvt", {"character": pilot.pk, "frame": 0, "region": [0] * 4})
    film.timelines.filter(pk=run.timeline_id).update(subject=pilot)
    mark(owner, address(correct(owner, run)), (pilot, 50, 70))
    assert makers(owner, film.project, "predictions") == []

    owner.delete(f"/api/characters/{pilot.pk}/").raise_for_status()
    assert makers(owner, film.project, "predictions") == []


def test_earlier_ground_truth_is_kept_as_it_was(owner, member, film, admiral, pilot):
    mark(owner, address(film.truth), (admiral, 0, 10), done=WHOLE)
    correction = correct(owner, add_run(film, {admiral: [(5, 20)], pilot: []}))
    earlier = owner.post(f"/api/corrections/{correction}/promote/").json()["earlier"]

    ann = member("ann", "annotator")
    assert mark(ann, address(earlier), (pilot, 0, 10)).status_code == 423
    assert ann.post(f"{address(earlier)}restore/", json={"version": 0}).status_code == 423
    # It has no figures, so choosing it would silently choose nothing.
    assert owner.post(f"/api/videos/{film.pk}/basis/", json={"timeline": earlier}).status_code == 400
    owner.post(f"/api/characters/{admiral.pk}/merge/", json={"into": pilot.pk}).raise_for_status()

    assert ann.delete(address(earlier)).status_code == 403
    assert [owner.delete(address(each)).status_code for each in (film.truth, correction)] == [400, 400]
    assert owner.delete(address(earlier)).status_code == 204
    assert owner.get(address(earlier)).status_code == 404
    assert film.truth.lanes() == {pilot.pk: [(5, 20)]}


def test_no_score_or_count_tells_an_annotator_of_marks_that_are_kept_from_them(owner, member, film, admiral):
    mark(owner, address(film.truth), (admiral, 0, 10), done=WHOLE)
    add_run(film, {admiral: [(0, 10)]})
    ann, bob = (member(name, "annotator") for name in ("ann", "bob"))
    assign(owner, film, ann, bob)

    def asked(client, page):
        return client.get(f"/api/projects/{film.project_id}/{page}/?reveal=true").json()["videos"]

    assert [bool(asked(each, "overview")[0]["score"]) for each in (owner, ann)] == [True, False]
    assert [len(asked(each, "comparison")) for each in (owner, ann)] == [1, 0]
    assert ann.get(f"/api/characters/{admiral.pk}/belongings/").status_code == 403


def test_a_video_from_an_archive_is_not_held_by_someone_left_behind(owner, member, work, project, video):
    assign(owner, video, member("ann", "annotator"))
    archive = exported(owner, work, "archive", project=project.pk)["content"]
    copy, _ = imported(owner, work, {"film.zip": archive})

    [own] = assign(owner, copy.videos.get(), owner)
    assert owner.get(own).json()["kind"] == "truth"
