import hashlib
import io

import numpy as np
import pytest
from PIL import Image

from annotations.models import Job
from tests.web_helpers import add_face, begin_upload, blank_photo, empty_bin, encoded, stored_files, upload


def test_an_uploaded_video_gets_its_proxy_timestamps_and_thumbnails(owner, project, numbered_file, work):
    url = upload(owner, project.pk, numbered_file.read_bytes())
    waiting = owner.get(url).json()
    assert (waiting["state"], waiting["proxy_url"], waiting["truth"]) == ("preparing", None, None)

    work()

    video = owner.get(url).json()
    facts = [video[key] for key in ("state", "frames", "width", "height", "duration")]
    assert facts == ["ready", 50, 160, 96, pytest.approx(2)]
    assert video["sha256"] == hashlib.sha256(numbered_file.read_bytes()).hexdigest()
    assert np.frombuffer(owner.get(video["timestamps_url"]).content, "<f8") == pytest.approx(
        np.arange(51) / 25
    )
    strip = video["filmstrip"]
    assert (
        Image.open(io.BytesIO(owner.get(strip["url"]).content)).width
        == strip["columns"] * strip["tile_width"]
    )
    assert owner.get(f"/api/timelines/{video['truth']}/").json()["kind"] == "truth"
    assert owner.get(f"/api/projects/{project.pk}/").json()["poster_url"] == video["poster_url"]


def test_a_file_that_is_no_video_leaves_only_its_message(owner, project, work, media):
    url = upload(owner, project.pk, b"Shopping list: eggs, milk.\n" * 20, "Zoë 李 👀.mp4")
    work()
    video = owner.get(url).json()
    assert video["state"] == "failed"
    assert video["job"]["error"].startswith("Zoë 李 👀.mp4 ")
    assert stored_files(media) == []
    assert owner.get(f"{url}proxy/").status_code == 404


def test_cancelling_the_preparation_leaves_no_file(owner, project, numbered_file, work, media):
    url = upload(owner, project.pk, numbered_file.read_bytes())
    owner.post(f"/api/jobs/{owner.get(url).json()['job']['id']}/cancel/")
    work()
    assert owner.get(url).json()["state"] == "failed"
    assert stored_files(media) == []


def test_cancelling_too_late_harms_nothing(owner, video):
    assert owner.post(f"/api/jobs/{video.job_id}/cancel/").json()["state"] == "done"
    assert video.original.exists()


def test_only_a_videos_name_can_be_changed(owner, video):
    changed = owner.patch(f"/api/videos/{video.pk}/", json={"name": "=1+1", "frames": 1}).json()
    assert (changed["name"], changed["frames"]) == ("=1+1", 50)


def test_deleting_removes_files_and_cancels_jobs(owner, project, admiral, numbered_file, media):
    url = upload(owner, project.pk, numbered_file.read_bytes())
    add_face(owner, admiral, encoded(blank_photo()))

    owner.delete(url)
    empty_bin(owner)
    assert stored_files(media) == ["picture.jpg"]
    owner.delete(f"/api/characters/{admiral.pk}/")
    assert stored_files(media) == []
    assert [job.state for job in Job.objects.all()] == ["cancelled"]


def test_deleting_a_project_removes_everything_in_it(owner, project, video, admiral, media):
    add_face(owner, admiral, encoded(blank_photo()))
    begin_upload(owner, project.pk, 10)
    owner.delete(f"/api/projects/{project.pk}/")
    empty_bin(owner)
    assert stored_files(media) == []
    assert not Job.objects.exists()
