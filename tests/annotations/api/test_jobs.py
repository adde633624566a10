from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotations.jobs.control import cancel
from annotations.jobs.lease import Lease
from annotations.models import Job, Worker
from annotations.refusals import DISK_FULL
from annotations.videos import add_video
from tests.routes.cast import labelled
from tracking.engine.settings import RunSettings
from tracking.runs import start_run


def listed(client, **query):
    return client.get("/api/jobs/", params=query).json()["results"]


def test_everyone_sees_the_workers_but_only_their_own_jobs(owner, outsider, project, numbered_file):
    waiting, running = (add_video(project, name, numbered_file) for name in ("a.mp4", "b.mp4"))
    for name, silence in [("busy", 0), ("free", 0), ("gone", 60)]:
        heard = timezone.now() - timedelta(seconds=silence)
        Worker(name, "lab", "media", "cpu", "2 cores", heard).save()
    Lease.claim(running.job_id, "busy")

    def workers(client):
        found = client.get("/api/workers/").json()["results"]
        return [(each["alive"], each["idle"], each["job"]) for each in found]

    assert [(job["subject"], job["video"], job["worker"]) for job in listed(owner)] == [
        ("b.mp4", running.pk, "busy"),
        ("a.mp4", waiting.pk, ""),
    ]
    assert workers(owner) == [(True, False, running.job_id), (True, True, None), (False, False, None)]
    assert workers(outsider) == [(True, False, None), (True, True, None), (False, False, None)]
    cancel(waiting.job_id)
    assert [job["id"] for job in listed(owner, ended=True)] == [waiting.job_id]
    assert listed(outsider) == listed(outsider, ended=True) == []


def test_a_video_that_the_server_failed_is_kept_for_a_retry_and_a_bad_one_is_not(
    owner, project, numbered_file, work
):
    kept, bad = (add_video(project, name, numbered_file) for name in ("kept.mp4", "bad.mp4"))
    Lease.claim(kept.job_id, "one").fail(DISK_FULL)
    Lease.claim(bad.job_id, "one").fail("bad.mp4 is truncated.")
    offered = {job["subject"]: job["can_retry"] for job in listed(owner, ended=True)}
    assert offered == {"kept.mp4": True, "bad.mp4": False}

    assert "Upload it again" in owner.post(f"/api/jobs/{bad.job_id}/retry/").json()["detail"]
    retried = owner.post(f"/api/jobs/{kept.job_id}/retry/").json()
    assert (retried["state"], retried["error"]) == ("queued", "")
    work()
    assert owner.get(f"/api/videos/{kept.pk}/").json()["state"] == "ready"
    assert owner.post(f"/api/jobs/{kept.job_id}/retry/").status_code == 400


def test_the_job_of_a_deleted_run_is_not_retried_and_queries_do_not_grow(owner, video, admiral):
    labelled(admiral)
    same_thread = Client()
    same_thread.force_login(owner.user)
    counts = []
    for _ in range(2):
        run = start_run(video, RunSettings())
        with CaptureQueriesContext(connection) as queries:
            assert same_thread.get("/api/jobs/").json()["results"][-1]["subject"] == video.name
        counts.append(len(queries))
    assert counts[0] == counts[1]
    run.delete()
    assert "no longer there" in owner.post(f"/api/jobs/{run.job_id}/retry/").json()["detail"]
    assert Job.objects.get(pk=run.job_id).state == "cancelled"
