"""Workers that share a video, are killed, or freeze."""

import hashlib
import signal

import psutil

from annotations.media.probe import probe
from tests.cluster.sites import shell
from tests.live_server import eventually
from tests.support.videos import ffmpeg

A_MINUTE = 60


def test_two_workers_share_a_videos_chunks_and_find_what_one_found(cluster):
    run = cluster.context.start()
    machine, leader = cluster.worker_of(run["job"]["id"])
    helper = eventually(lambda: next((job for job in cluster.queue() if job["leader"]), None))
    with cluster.paused(leader):
        assert cluster.worker_of(helper["id"])[0] is not machine
        before = cluster.chunks()
        eventually(lambda: len(cluster.chunks()) > len(before))
        helped = cluster.chunks()
    assert cluster.result(run) == cluster.context.result
    assert helped <= cluster.chunks()
    assert cluster.queue() == []


def test_a_run_outlasts_its_whole_machine_and_resumes_from_its_chunks(cluster):
    run = cluster.faces.start()
    job = run["job"]["id"]
    machine, _ = cluster.worker_of(job)
    saved = eventually(cluster.chunks)
    processes = machine.descendants()
    machine.stop(signal.SIGKILL)
    try:
        eventually(lambda: cluster.job(job)["attempt"] == 2, A_MINUTE)
        assert not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes)
        assert sum(not worker["alive"] for worker in cluster.get("workers")["results"]) >= 1
    finally:
        machine.start()
    assert cluster.result(run) == cluster.faces.result
    assert saved <= cluster.chunks()


def test_a_run_outlasts_a_worker_killed_in_analysis_and_another_in_training(site):
    run = site.faces.start()
    job = run["job"]["id"]
    _, process = site.worker_of(job)
    saved = eventually(site.chunks)
    process.kill()
    eventually(lambda: site.job(job)["attempt"] == 2, A_MINUTE)

    _, process = site.worker_of(job)
    eventually(lambda: site.job(job)["stage"].startswith("Training, "))
    process.kill()
    eventually(lambda: site.job(job)["attempt"] == 3, A_MINUTE)

    assert site.result(run) == site.faces.result
    assert saved <= site.chunks()
    assert predictions_without_a_run(site) == 0


def test_an_export_outlasts_its_worker_and_is_written_once(site, tmp_path):
    film = tmp_path / "film.avi"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=640x360:duration=4", "-c:v", "mpeg4", film)
    video = site.add_video(site.new_project(), film)
    site.cancel_analyses()
    ranges = [{"video": video["id"], "start": 10, "end": 100}] * 3
    export = site.post("exports/reel", project=video["project"], ranges=ranges)
    job = export["job"]["id"]
    _, process = site.worker_of(job)
    eventually(lambda: any(site.server.data_dir.glob(f"media/scratch/{job}-1/**/*.mp4")))
    process.kill()
    eventually(lambda: site.job(job)["attempt"] == 2, A_MINUTE)
    site.finished(job)

    [listed] = site.get("exports", project=video["project"])["results"]
    (reel := tmp_path / "reel.mp4").write_bytes(site.client.get(f"/api/exports/{export['id']}/file/").content)
    assert listed["sha256"] == hashlib.sha256(reel.read_bytes()).hexdigest()
    assert probe(reel).clock.frames == 270
    eventually(lambda: not any(site.server.data_dir.glob(f"media/scratch/{job}-*")))


def test_a_paused_worker_that_wakes_late_writes_nothing(cluster):
    run = cluster.faces.start()
    job = run["job"]["id"]
    machine, process = cluster.worker_of(job)
    eventually(cluster.chunks)
    with cluster.paused(process):
        eventually(lambda: cluster.job(job)["attempt"] == 2, A_MINUTE)
        assert cluster.result(run) == cluster.faces.result
        before = cluster.job(job), cluster.get(f"runs/{run['id']}"), stored_files(cluster)

    eventually(lambda: f"Job track {job} ended" in machine.output)
    assert (cluster.job(job), cluster.get(f"runs/{run['id']}"), stored_files(cluster)) == before
    assert predictions_without_a_run(cluster) == 0


def test_a_corrupt_cache_is_named_in_the_log_and_made_again(embedded):
    embedded.result(embedded.faces.start())
    cached = [path for path in embedded.server.data_dir.glob("cache/analyses/**/*") if path.is_file()]
    for path in [*cached, *embedded.server.data_dir.glob("cache/checksums/*")]:
        content = path.read_bytes()
        path.write_bytes(content[: len(content) // 2] + b"\xff" * (len(content) // 4))
    again = embedded.post("runs", video=embedded.faces.video["id"], **embedded.faces.settings)
    assert embedded.result(again) == embedded.faces.result
    assert "is damaged, and will be made again" in embedded.server.output


def stored_files(site):
    return {(path, path.stat().st_mtime_ns) for path in site.server.data_dir.glob("media/runs/*/*")}


def predictions_without_a_run(site):
    script = """
from annotations.models import Timeline
from tracking.models import Run
print(Timeline.objects.filter(kind="prediction").count() - Run.objects.exclude(timeline=None).count())
"""
    return int(shell(site.server, script))
