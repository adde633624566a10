import re
from pathlib import Path

import numpy as np
import pytest
from django.apps import apps
from django.db import connection

from annotations.folders import data_dir
from annotations.models import Face, Job, User
from tests.routes.cast import labelled
from tests.support.datasets import exported, imported, unzipped
from tests.support.projects import add_run, add_timed_video
from tests.support.recognition import BRIEF_TRAINING, two_faces_film
from tests.support.teams import assign, mark, move
from tests.web_helpers import add_face, admiral_photo, empty_bin, encoded, upload
from tracking.engine import arrays
from tracking.engine.settings import RunSettings
from tracking.models import Run
from tracking.runs import start_run

LISTS = (
    "projects",
    "videos",
    "characters",
    "runs",
    "discoveries",
    "exports",
    "assignments",
    "assignments/queue",
)
FIGURES = ("overview", "comparison", "screen-time", "together")
# Models and converted networks hold nothing of any project, and the broker only jobs' numbers.
IMPERSONAL = ("models", "networks", "ultralytics", "broker", "model-choice.json", "model-choice.json.lock")


def cut_from(video, character):
    face = labelled(character)
    Face.objects.filter(pk=face.pk).update(video=video, frame=0)
    character.portrait = face
    character.save()
    return face


def files(media):
    found = {path for folder in (media, data_dir()) for path in folder.rglob("*") if path.is_file()}
    return {path for path in found if not set(IMPERSONAL) & set(path.parts) and "sqlite3" not in path.name}


def everything(client, project, admiral):
    urls = [f"/api/{name}/" for name in LISTS] + [f"/api/projects/{project.pk}/{name}/" for name in FIGURES]
    urls.append(f"/api/projects/{project.pk}/search/?present={admiral.pk}")
    return {url: client.get(url).text for url in urls}


@pytest.mark.parametrize("kind", ["videos", "projects"])
def test_what_is_in_the_bin_is_nowhere_and_comes_back_whole(kind, owner, project, video, admiral, work):
    truth, face = assign(owner, video, owner)[0], cut_from(video, admiral)
    mark(owner, truth, (admiral, 0, 10), done=(0, 50))
    export = exported(owner, work, "dataset", project=project.pk)
    run = start_run(video, RunSettings())
    before, pk = everything(owner, project, admiral), {"videos": video, "projects": project}[kind].pk

    owner.delete(f"/api/{kind}/{pk}/").raise_for_status()
    for url, text in everything(owner, project, admiral).items():
        assert video.name not in text, url
        assert f'"video":{video.pk}' not in text, url
    rows = (f"videos/{video.pk}/proxy", f"faces/{face.pk}/picture", f"runs/{run.pk}", f"jobs/{run.job_id}")
    for url in (truth, export["url"], *(f"/api/{row}/" for row in rows)):
        assert owner.get(url).status_code == 404, url
    assert not Job.objects.filter(state="queued").exclude(kind=Job.Kind.COMPARE_FACES).exists()
    assert [row["id"] for row in owner.get(f"/api/bin/{kind}/").json()["results"]] == [pk]
    assert sum(owner.get(f"/api/bin/{each}/").json()["count"] for each in ("videos", "projects")) == 1

    owner.post(f"/api/bin/{kind}/{pk}/restore/").raise_for_status()
    stamps = r'"updated_at":"[^"]*"'
    assert re.sub(stamps, "", str(everything(owner, project, admiral))) == re.sub(stamps, "", str(before))
    assert owner.get(export["url"]).content == export["content"]


def test_a_video_that_is_binned_unprepared_goes_on_and_follows_its_cast(owner, project, numbered_file, work):
    url = upload(owner, project.pk, numbered_file.read_bytes())
    old, new = (project.characters.create(name=name, colour=0, regular=False) for name in ("Old", "New"))
    face = cut_from(project.videos.get(), old)
    old.videos.add(project.videos.get())
    owner.delete(url)
    owner.post(f"/api/characters/{old.pk}/merge/", json={"into": new.pk}).raise_for_status()
    regular = project.characters.create(name="Regular", colour=1)
    owner.delete(f"/api/projects/{project.pk}/")
    owner.post(f"/api/bin/projects/{project.pk}/restore/")
    assert owner.get(url).status_code == 404

    owner.post(f"{url.replace('/videos', '/bin/videos')}restore/").raise_for_status()
    work()
    assert owner.get(url).json()["state"] == "ready"
    assert (list(project.videos.get().cast.all()), list(new.faces.all())) == ([new, regular], [face])


def test_an_archive_carries_a_teams_work_and_nothing_of_the_bin(
    owner, teammate, outsider, project, video, ready_video, scenes_file, admiral, work
):
    own, _ = assign(owner, video, owner, teammate)
    mark(owner, own, (admiral, 0, 10), done=(0, 50))
    owner.post("/api/comments/", json={"timeline": int(own.split("/")[-2]), "frame": 3, "text": "Hat"})
    move(owner, own, "submit", message="Done").raise_for_status()
    binned = ready_video(scenes_file)
    cut_from(binned, admiral)
    exported(owner, work, "reel", project=project.pk, ranges=[{"video": binned.pk, "start": 0, "end": 2}])
    owner.delete(f"/api/videos/{binned.pk}/")

    archive = exported(owner, work, "archive", project=project.pk)
    assert teammate.get(archive["url"]).status_code == 404
    assert not [
        name for name in unzipped(archive["content"]) if name.startswith(("files/face", "files/export"))
    ]
    copy, record = imported(outsider, work, {"film.zip": archive["content"]})
    assert (record["job"]["error"], [each.name for each in copy.videos.all()]) == ("", [video.name])
    submitted = copy.videos.get().timelines.get(status="submitted")
    assert (submitted.annotator.username, submitted.comments.get().text) == ("owner (imported)", "Hat")
    assert submitted.handovers.get().message == "Done"


def test_emptying_the_bin_leaves_nothing_in_the_data_folder(
    owner, project, admiral, pilot, ready_video, scenes_file, tmp_path, work, media
):
    before = files(media)
    add_face(owner, admiral, encoded(admiral_photo()))
    kept = ready_video(two_faces_film(tmp_path / "kept.mp4"))
    work(everything=True)
    before_the_video = files(media)

    doomed = ready_video(scenes_file)
    click = {"character": pilot.pk, "video": doomed.pk, "frame": 12, "region": [380, 118] * 2}
    face = owner.post("/api/faces/", json=click).json()["id"]
    work(everything=True)
    run = {"video": kept.pk, "method": "faces", "finetune": "top", "training": BRIEF_TRAINING}
    owner.post("/api/runs/", json=run).raise_for_status()
    run = owner.post("/api/runs/", json={"video": doomed.pk}).json()["id"]
    work()
    owner.post("/api/corrections/", json={"run": run}).raise_for_status()
    mark(owner, f"/api/timelines/{kept.truth.pk}/", (pilot, 0, 10), done=(0, 20))
    exported(owner, work, "dataset", project=project.pk, videos=[kept.pk])
    exported(owner, work, "archive", project=project.pk)
    embedding = bytes(Face.objects.get(pk=face).embedding)
    assert any(path.suffix == ".safetensors" for path in files(media) - before)
    assert embedding[:64] in stored_rows()

    owner.delete(f"/api/videos/{doomed.pk}/")
    empty_bin(owner)
    # What is new and stays is the other video's run, and what that found in the other video.
    for path in files(media) - before_the_video:
        assert kept.sha256 in path.parts or kept.runs.get().folder in path.parents, path
        assert path.suffix != ".safetensors", path
    # Other tests may have cached the same footage, and that goes too.
    assert before_the_video - before <= files(media)
    assert embedding[:64] not in stored_rows()
    assert doomed.name.encode() not in stored_rows()

    owner.delete(f"/api/projects/{project.pk}/")
    empty_bin(owner)
    assert files(media) <= before
    ours = [model for app in ("annotations", "tracking") for model in apps.get_app_config(app).get_models()]
    assert [model for model in ours if model._base_manager.exists()] == [User]


def test_erasing_takes_a_videos_faces_out_of_other_videos_runs(owner, project, video, admiral, pilot, work):
    faces = cut_from(video, admiral), labelled(pilot, (120, 120, 200, 200))
    other = add_timed_video(project, "other", [0, 1, 2])
    runs = [add_run(other, {face.character: []}) for face in faces]
    for run, face in zip(runs, faces, strict=True):
        Run.objects.filter(pk=run.pk).update(pictures=[[face.character_id, face.pk]])
        arrays.write(run.folder / Run.BASIS, {"references.faces": np.ones((1, 4))})

    owner.delete(f"/api/videos/{video.pk}/")
    # An archive that is made meanwhile outlives the video.
    packed = unzipped(exported(owner, work, "archive", project=project.pk)["content"])
    assert [f"files/run/{run.pk}/{Run.BASIS}" in packed for run in runs] == [False, True]
    empty_bin(owner)
    assert [(run.folder / Run.BASIS).exists() for run in runs] == [False, True]


def stored_rows():
    """The bytes of the database and its journal. Rows that were deleted must not linger in either."""
    name = Path(connection.settings_dict["NAME"])
    return b"".join(path.read_bytes() for path in name.parent.glob(f"{name.name}*"))
