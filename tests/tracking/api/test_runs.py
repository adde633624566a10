import numpy as np
import pytest

from annotations.folders import cache_dir
from annotations.models import Job, Timeline
from tests.support.videos import encode
from tests.web_helpers import add_face, admiral_photo, blank_photo, edit, encoded, slot, upload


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
    started = start(owner, film, method="faces", stride=1).json()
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


def test_deleting_a_video_takes_its_runs_and_cached_analysis(owner, film, work):
    start(owner, film, method="faces")
    work()
    waiting = start(owner, film).json()
    assert list(cache_dir().rglob(f"{film.sha256}*"))

    owner.delete(f"/api/videos/{film.pk}/")
    assert not list(cache_dir().rglob(f"{film.sha256}*"))
    assert owner.get(f"/api/jobs/{waiting['job']['id']}/").json()["state"] == "cancelled"


def test_a_video_with_no_people_gives_an_empty_timeline_and_a_note(owner, admiral, video, work):
    add_face(owner, admiral, encoded(admiral_photo()))
    work()
    url = f"/api/runs/{start(owner, video, method='faces').json()['id']}/"
    work()
    run = owner.get(url).json()
    assert (run["job"]["state"], len(run["notes"])) == ("done", 1)
    assert owner.get(f"/api/timelines/{run['timeline']}/").json()["slots"] == []


def test_a_run_that_cannot_start_says_why(owner, project, video, numbered_file):
    assert "No character has a labelled face" in start(owner, video).json()["detail"]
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
