"""A video's way from its preview to its proxy, and what a conversion lets pass."""

import socket

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from PIL import Image

from annotations import converting
from annotations.bin import restore_video
from annotations.jobs.lease import WORK, Lease
from annotations.media.probe import probe
from annotations.models import Job, Worker
from annotations.videos import add_video
from tests.support.datasets import exported, imported, unzipped
from tests.support.videos import numbered_video
from tests.web_helpers import empty_bin, stored_files

PREVIEWING = ["filmstrip.jpg", "original", "poster.jpg", "preview.mp4", "timestamps.f64"]
CONVERTED = [name.replace("preview", "proxy") for name in PREVIEWING]


@pytest.fixture
def do(work):
    """Does one job, and whatever that lets pass."""
    return lambda job: Lease.claim(job.pk, "media@here").run(WORK[job.kind])


@pytest.fixture
def previewed(project, numbered_file, do):
    video = add_video(project, "a.mp4", numbered_file)
    do(video.job)
    return project.videos.get(pk=video.pk)


def test_h264_is_ready_before_its_proxy_which_then_takes_over_at_another_address(
    owner, previewed, work, media
):
    url = f"/api/videos/{previewed.pk}/"
    early = owner.get(url).json()
    assert (early["state"], early["previewing"], sorted(stored_files(media))) == ("ready", True, PREVIEWING)
    for address in (early["proxy_url"], f"{url}proxy/"):
        assert owner.get(address).content == (previewed.folder / "preview.mp4").read_bytes()
    assert owner.get(f"{url}still/?frame=7").status_code == 200
    assert previewed.discovery.job.state == "queued"

    work()

    late = owner.get(url).json()
    assert (late["state"], late["previewing"], sorted(stored_files(media))) == ("ready", False, CONVERTED)
    assert [owner.get(each["proxy_url"]).status_code for each in (early, late)] == [404, 200]
    assert late["filmstrip"].pop("url") != early["filmstrip"].pop("url")
    assert (late["filmstrip"], late["timestamps_url"]) == (early["filmstrip"], early["timestamps_url"])


def test_a_video_plays_on_when_its_conversion_is_cancelled_and_can_be_retried(owner, previewed, work, media):
    owner.post(f"/api/jobs/{previewed.proxy_job_id}/cancel/")
    work()
    assert owner.get(f"/api/videos/{previewed.pk}/").json()["state"] == "ready"
    assert sorted(stored_files(media)) == PREVIEWING
    owner.post(f"/api/jobs/{previewed.proxy_job_id}/retry/")
    work()
    assert sorted(stored_files(media)) == CONVERTED


@pytest.mark.parametrize("restored", [True, False])
def test_the_conversion_of_a_video_in_the_bin_waits(owner, previewed, work, media, restored):
    owner.delete(f"/api/videos/{previewed.pk}/")
    work()
    assert sorted(stored_files(media)) == PREVIEWING
    restore_video(previewed) if restored else empty_bin(owner)
    work()
    assert sorted(stored_files(media)) == (CONVERTED if restored else [])
    assert Job.objects.filter(kind=Job.Kind.MAKE_PROXY).exists() == restored


def test_an_archive_made_before_the_proxy_carries_the_preview_and_is_converted(owner, previewed, work):
    archive = exported(owner, work, "archive", project=previewed.project_id)["content"]
    assert f"files/video/{previewed.pk}/preview.mp4" in unzipped(archive)
    project, record = imported(owner, work, {"film.zip": archive})
    copy = project.videos.get()
    assert (record["notes"], copy.previewing, sorted(stored_files(copy.folder))) == ([], False, CONVERTED)


def test_a_video_stored_before_there_were_previews_plays_its_proxy(owner, video):
    MigrationExecutor(connection).migrate([("annotations", "0017_more_keys")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    url = owner.get(f"/api/videos/{video.pk}/").json()["proxy_url"]
    assert url == f"/api/videos/{video.pk}/proxy/?v={video.key.hex[:8]}"
    assert owner.get(url).content == (video.folder / "proxy.mp4").read_bytes()


def test_a_conversion_lets_uploads_pass_but_not_a_longer_conversion(project, numbered_file, do, tmp_path):
    files = [numbered_video(tmp_path / f"{frames}.avi", frames=frames) for frames in (40, 50, 10)]
    videos = [add_video(project, file.name, file) for file in (*files, numbered_file)]
    do(videos[0].job)
    done = Job.objects.filter(state="done").order_by("updated_at")
    assert [job.video.name for job in done] == ["numbered.mp4", "10.avi", "40.avi"]
    waiting = Job.objects.filter(state="queued").exclude(kind=Job.Kind.ANALYSE)
    assert sorted(job.kind for job in waiting) == ["make_proxy", "prepare_video"]


@pytest.mark.parametrize(
    ("queue", "device", "pauses"), [("long", "cpu", 1), ("short", "cpu", 1), ("long", "cuda", 0)]
)
def test_a_video_that_plays_is_converted_only_while_the_cores_are_free(
    previewed, do, monkeypatch, queue, device, pauses
):
    Worker("other@here", socket.gethostname(), queue, device).save()
    other, stages = Lease.claim(previewed.discovery.job_id, "other@here"), []

    def end_the_other(seconds):
        stages.append(Job.objects.get(pk=previewed.proxy_job_id).stage)
        other.fail("Stopped.")

    monkeypatch.setattr(converting, "sleep", end_the_other)
    do(previewed.proxy_job)
    assert stages == ["Paused for a more urgent job"] * pauses
    assert (previewed.folder / "proxy.mp4").exists()


def test_a_conversion_that_stands_still_frees_its_worker_for_a_job_that_lost_one(
    project, previewed, numbered_file, do
):
    Worker("long@here", socket.gethostname(), "long", "cpu").save()
    Lease.claim(previewed.discovery.job_id, "long@here")
    Job.objects.filter(pk=add_video(project, "b.mp4", numbered_file).job_id).update(lost_attempts=1)
    do(previewed.proxy_job)
    assert Job.objects.get(pk=previewed.proxy_job_id).state == "queued"


def test_the_filmstrip_is_measured_again_with_the_proxy(ready_video, tmp_path):
    """At this size, the proxy's tiles are a pixel higher than the preview's."""
    video = ready_video(numbered_video(tmp_path / "a.mp4", "-s", "1920x712", frames=1))
    assert Image.open(video.folder / "filmstrip.jpg").height == video.filmstrip["tile_height"]


def test_a_video_with_a_keyframe_that_cannot_be_decoded_is_converted_first(ready_video, tmp_path):
    file = numbered_video(tmp_path / "a.mp4", "-sc_threshold", 0)
    content = bytearray(file.read_bytes())
    # After the unit's length and kind: a first slice that names parameters which there are not.
    at = probe(file).packets.key_rows["position"][1] + 5
    content[at : at + 3] = b"\x88\x01\x01"
    file.write_bytes(content)
    video = ready_video(file)
    assert (video.state, video.proxy_job, sorted(stored_files(video.folder))) == ("ready", None, CONVERTED)
