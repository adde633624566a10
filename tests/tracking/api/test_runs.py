import numpy as np
import pytest

from annotations.folders import cache_dir
from annotations.models import Job, Timeline
from tests.support.recognition import two_faces_film
from tests.support.videos import encode
from tests.web_helpers import (
    add_face,
    admiral_photo,
    blank_photo,
    edit,
    empty_bin,
    encoded,
    slot,
    stored_files,
    upload,
)
from tracking.engine.settings import RunSettings, Training
from tracking.models import Run


@pytest.fixture
def film(owner, admiral, ready_video, tmp_path):
    """The admiral, who has a labelled face, is on screen in frames 8 to 16 of 24."""
    add_face(owner, admiral, encoded(admiral_photo()))
    frames = np.repeat([blank_photo(), admiral_photo(), blank_photo()], 8, axis=0)
    return ready_video(encode(tmp_path / "film.mp4", frames))


def start(client, video, **settings):
    return client.post("/api/runs/", json={"video": video.pk, **settings})


def test_a_run_predicts_beside_the_truth_and_leaves_it_alone(owner, film, admiral, pilot, work):
    add_face(owner, pilot, encoded(blank_photo()))
    edit(owner, film.truth, 0, [slot(admiral, 0, 16)])
    truth = owner.get(f"/api/timelines/{film.truth.pk}/").json()
    started = start(owner, film, method="faces", stride=1, finetune="off").json()
    assert (started["job"]["state"], started["timeline"]) == ("queued", None)
    choice = Job.objects.get(pk=started["job"]["id"]).arguments["models"]

    work()

    [run] = owner.get("/api/runs/", params={"video": film.pk}).json()["results"]
    assert run["job"]["state"] == "done"
    assert run["models"]["face_embedder"] == choice["face_embedder"]
    assert run["notes"] == ["Pilot had no labelled face, and so was not looked for."]
    [found] = owner.get(f"/api/timelines/{run['timeline']}/").json()["slots"]
    assert [found[key] for key in ("character", "start", "end", "evidence")] == [admiral.pk, 8, 16, "face"]
    assert owner.get(f"/api/timelines/{run['timeline']}/score/").json()["iou"] == 0.5

    owner.delete(f"/api/runs/{run['id']}/")
    assert [owner.get(f"/api/timelines/{each.pk}/").json() for each in Timeline.objects.all()] == [truth]


def test_deleting_a_video_takes_its_runs_and_cached_analysis(owner, film, work, media):
    start(owner, film, method="faces", finetune="off")
    work()
    waiting = start(owner, film).json()
    assert list(cache_dir().rglob(f"{film.sha256}*"))
    assert stored_files(media / "runs")

    owner.delete(f"/api/videos/{film.pk}/")
    assert Job.objects.get(pk=waiting["job"]["id"]).state == "cancelled"
    empty_bin(owner)
    assert not list(cache_dir().rglob(f"{film.sha256}*"))
    assert not stored_files(media / "runs")


def test_a_video_with_no_people_gives_an_empty_timeline_and_a_note(owner, admiral, video, work):
    add_face(owner, admiral, encoded(admiral_photo()))
    work()
    url = f"/api/runs/{start(owner, video, method='faces', finetune='off').json()['id']}/"
    work()
    run = owner.get(url).json()
    assert (run["job"]["state"], len(run["notes"])) == ("done", 1)
    assert owner.get(f"{url}boxes/", params={"start": 0, "end": 50}).json() == []
    assert "has no face map" in owner.get(f"{url}recognition/").json()["detail"]
    assert owner.get(f"/api/timelines/{run['timeline']}/").json()["slots"] == []


def test_a_run_that_cannot_start_says_why(owner, project, video, numbered_file):
    assert "Nobody in the cast of numbered.mp4 has a face" in start(owner, video).json()["detail"]
    upload(owner, project.pk, numbered_file.read_bytes())
    assert "film.mp4 is still being prepared" in start(owner, project.videos.last()).json()["detail"]
    assert start(owner, video, method="magic", stride=0).json()["fields"].keys() == {"method", "stride"}


def test_the_listed_defaults_and_limits_are_those_that_runs_get(owner, film):
    methods = {method["name"]: method for method in owner.get("/api/methods/").json()}
    [default] = [name for name in methods if methods[name]["default"]]
    assert start(owner, film).json()["method"] == default
    assert methods["context"]["stride"] is None

    stride = methods["victer"]["stride"]
    assert start(owner, film, method="victer").json()["stride"] == stride["default"]
    assert [start(owner, film, stride=stride["max"] + over).status_code for over in (0, 1)] == [201, 400]

    run = start(owner, film, method="victer").json()
    assert run["training"] == {each["name"]: each["default"] for each in methods["victer"]["training"]}
    listed = [each for method in methods.values() for each in method["choices"] + method["numbers"]]
    assert {each["name"]: each["default"] for each in listed}.items() <= run.items()


def test_a_run_keeps_every_setting_that_it_was_given(owner, film):
    given = {"method": "victer", "tracker": "strongsort", "stride": 2, "finetune": "full", "skip": 7}
    started = start(owner, film, **given, similarity=0.5, training={"margin": 0.25, "epochs": 3}).json()
    assert given.items() <= owner.get(f"/api/runs/{started['id']}/").json().items()
    assert Run.objects.get().settings == RunSettings(
        **given, similarity=0.5, training=Training(margin=0.25, epochs=3)
    )


def test_a_wrong_setting_or_query_is_refused_by_name_and_starts_nothing(owner, film, admiral):
    query = {"character": admiral.pk, "frame": 9, "region": [90, 60, 180, 170]}
    other = owner.user.projects.create(name="Other").characters.create(name="Guest", colour=0)
    refusals = {
        "Tracker:": {"tracker": "magic"},
        "Similarity: A valid number": {"similarity": "nan"},
        "greater than or equal to 1": {"training": {"epochs": 0}},
        "no setting called epoch.": {"training": {"epoch": 2}},
        "Training: Invalid data": {"training": [1]},
        "takes no query": {"method": "victer", "query": query},
        "has no frame 24": {"method": "dvt", "query": query | {"frame": 24}},
        "outside the picture": {"method": "dvt", "query": query | {"region": [900, 0, 990, 90]}},
        "different projects": {"method": "dvt", "query": query | {"character": other.pk}},
    }
    for words, settings in refusals.items():
        answer = start(owner, film, **settings)
        assert (answer.status_code, words in answer.json()["detail"]) == (400, True), answer.json()
    assert not Run.objects.exists()


def test_dvt_finds_a_drawn_face_before_its_frame_too_and_is_scored_on_that_character_alone(
    owner, admiral, pilot, ready_video, tmp_path, work, media
):
    video = ready_video(two_faces_film(tmp_path / "two.mp4"))
    edit(owner, video.truth, 0, [slot(admiral, 0, 20), slot(pilot, 20, 40), slot(admiral, 40, 60)])
    query = {"character": admiral.pk, "frame": 45, "region": [85, 55, 185, 175]}
    url = f"/api/runs/{start(owner, video, method='dvt', skip=2, query=query).json()['id']}/"
    work()

    run = owner.get(url).json()
    assert (run["query"], run["notes"], run["has_boxes"]) == (query, [], True)
    score = owner.get(f"/api/timelines/{run['timeline']}/score/").json()
    assert [each["character"] for each in score["characters"]] == [admiral.pk]
    assert min(score["precision"], score["recall"]) > 0.85

    [track] = owner.get(f"{url}boxes/", params={"start": 5, "end": 7}).json()
    assert (track["character"], [each["frame"] for each in track["samples"]]) == (admiral.pk, [5, 6])
    left, top, right, bottom = track["samples"][0]["face"]
    assert 0.3 < left < 0.5 < right < 0.75
    assert 0.15 < top < 0.45 < bottom < 0.75
    assert owner.get(f"{url}boxes/", params={"start": 30, "end": 35}).json() == []
    assert owner.get(f"{url}boxes/", params={"start": 0, "end": 2001}).status_code == 400

    owner.delete(url)
    assert not stored_files(media / "runs")


def test_a_box_drawn_round_no_face_fails_the_run_with_the_cause(owner, film, admiral, work):
    query = {"character": admiral.pk, "frame": 2, "region": [90, 60, 180, 170]}
    job = start(owner, film, method="dvt", query=query).json()["job"]["id"]
    work()
    assert "no face" in owner.get(f"/api/jobs/{job}/").json()["error"].lower()
