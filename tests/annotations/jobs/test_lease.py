import errno

import pytest
from django.utils import timezone

from annotations.errors import UserError
from annotations.jobs.control import GAVE_UP, cancel, release, start_job, sweep
from annotations.jobs.heartbeat import SILENCE
from annotations.jobs.lease import Lease, LeaseLost
from annotations.models import Job, Worker
from annotations.refusals import DISK_FULL, UNEXPECTED
from tests.live_server import eventually
from tests.web_helpers import stored_files


@pytest.fixture
def job(project):
    return start_job(project, Job.Kind.TRACK)


def row():
    return Job.objects.get()


def fall_silent():
    Job.objects.update(heartbeat_at=timezone.now() - 2 * SILENCE)


def rename_project(lease):
    with lease.finishing():
        lease.job.project.name = f"Attempt {lease.job.attempt}"
        lease.job.project.save()


def test_a_job_is_claimed_once_however_often_it_is_delivered(job):
    lease = Lease.claim(job.pk, "one")
    assert Lease.claim(job.pk, "two") is None
    lease.run(rename_project)
    assert Lease.claim(job.pk, "two") is None
    assert (row().state, row().progress, row().attempt) == ("done", 1, 1)


def test_a_worker_that_wakes_late_writes_nothing(job):
    late = Lease.claim(job.pk, "one")
    fall_silent()
    sweep()
    current = Lease.claim(job.pk, "two")

    late.run(rename_project)
    late.fail("Too late.")
    assert (row().state, row().project.name) == ("running", "Film")
    current.run(rename_project)
    assert (row().state, row().project.name) == ("done", "Attempt 2")


def test_the_sweep_leaves_a_job_that_reports(job, media):
    lease = Lease.claim(job.pk, "one")
    (lease.scratch() / "half.mp4").touch()
    fall_silent()
    lease.progress("Working", 0.4)
    sweep()
    assert (row().state, row().stage, row().progress) == ("running", "Working", 0.4)
    assert stored_files(media) == ["half.mp4"]


def test_a_job_that_does_not_report_is_kept_alive_by_its_heartbeat(job, monkeypatch):
    monkeypatch.setattr("annotations.jobs.heartbeat.HEARTBEAT_SECONDS", 0.01)

    def work(lease):
        fall_silent()
        eventually(lambda: row().heartbeat_at > timezone.now() - SILENCE, 30)
        sweep()
        rename_project(lease)

    Lease.claim(job.pk, "one").run(work)
    assert row().project.name == "Attempt 1"


def test_a_job_fails_after_three_silent_attempts_and_leaves_no_file(job, media):
    states = []
    for _ in range(3):
        (Lease.claim(job.pk, "one").scratch() / "half.mp4").touch()
        fall_silent()
        sweep()
        states.append(row().state)
    assert (states, row().error) == (["queued", "queued", "failed"], GAVE_UP)
    assert stored_files(media) == []


def test_stopping_the_server_uses_up_no_attempt(job):
    for _ in range(5):
        Lease.claim(job.pk, "one")
        release("two", lost=False)
        assert row().state == "running"
        release("one", lost=False)
        assert row().state == "queued"


def test_a_waiting_job_is_sent_again_only_once_a_worker_stands_idle(job, project, settings):
    Worker.objects.create(name="one", queue="long")
    Worker.objects.create(name="two", queue="short")
    busy = Lease.claim(start_job(project, Job.Kind.TRACK).pk, "one")
    broker = settings.DATA_DIR / "broker"
    for message in broker.iterdir():
        message.unlink()
    fall_silent()
    busy.progress("Working", 0.1)
    sweep()
    assert not any(broker.iterdir())

    busy.run(rename_project)
    sweep()
    assert [message.suffixes for message in broker.iterdir()] == [[".long", ".msg"]]


def test_a_cancelled_job_stops_at_its_next_report_and_saves_nothing(job):
    lease = Lease.claim(job.pk, "one")
    cancel(job.pk)
    with pytest.raises(LeaseLost):
        lease.progress("Working", 0.1)
    lease.run(rename_project)
    assert (row().state, row().project.name) == ("cancelled", "Film")


@pytest.mark.parametrize(
    ("error", "shown", "logged"),
    [
        (UserError("film.mp4 is truncated."), "film.mp4 is truncated.", False),
        (KeyError("private detail"), UNEXPECTED, True),
        (OSError(errno.ENOSPC, "No space left on device"), DISK_FULL, True),
    ],
)
def test_a_failure_shows_only_what_the_user_can_act_on(job, media, caplog, error, shown, logged):
    def work(lease):
        (lease.scratch() / "half.mp4").touch()
        with lease.finishing():
            lease.job.project.characters.create(name="Half", colour=0)
            raise error

    Lease.claim(job.pk, "one").run(work)
    assert (row().state, row().error, str(error) in caplog.text) == ("failed", shown, logged)
    assert (stored_files(media), row().project.characters.count()) == ([], 0)
