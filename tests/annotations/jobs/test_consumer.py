from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from starlette.websockets import WebSocketDisconnect

from annotations.jobs.control import cancel, start_job
from annotations.jobs.lease import Lease
from annotations.models import Job


def connect(client, project, origin="http://localhost"):
    headers = {"Origin": origin} if origin else {}
    return client.websocket_connect(f"ws://localhost/ws/projects/{project.pk}/jobs/", headers=headers)


def test_a_member_hears_of_current_jobs_and_then_of_each_change(teammate, outsider, project):
    start_job(outsider.user.projects.create(name="Other"), Job.Kind.TRACK)
    old, waiting = start_job(project, Job.Kind.TRACK), start_job(project, Job.Kind.TRACK)
    cancel(old.pk)
    Job.objects.update(updated_at=timezone.now() - timedelta(hours=1))

    with connect(teammate, project) as socket:
        assert socket.receive_json() == teammate.get(f"/api/jobs/{waiting.pk}/").json()
        lease = Lease.claim(waiting.pk, "one")
        assert socket.receive_json()["state"] == "running"
        lease.progress("Finding faces", 0.4)
        assert socket.receive_json().items() >= {"stage": "Finding faces", "progress": 0.4}.items()
        cancel(waiting.pk)
        assert socket.receive_json()["state"] == "cancelled"


def test_others_and_other_sites_are_refused(owner, outsider, stranger, project):
    ours = "http://localhost"
    for client, origin in [(outsider, ours), (stranger, ours), (owner, f"{ours}:3000"), (owner, None)]:
        with pytest.raises(WebSocketDisconnect), connect(client, project, origin):
            pass


ENDINGS = {
    "signing out": lambda client, project: client.delete("/api/session/"),
    "the bin": lambda client, project: client.delete(f"/api/projects/{project.pk}/"),
    "expiry": lambda client, project: Session.objects.update(expire_date=timezone.now()),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_socket_closes_when_access_ends(owner, project, ending, monkeypatch):
    monkeypatch.setattr("annotations.sockets.ACCESS_SECONDS", 0.1)
    with connect(owner, project) as socket:
        ENDINGS[ending](owner, project)
        assert socket.receive()["code"] == 4403
