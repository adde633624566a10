"""Who gets which chunk. tests/cluster has real workers share them."""

import pytest
from django.utils import timezone

from annotations.errors import UserError
from annotations.jobs.control import cancel, start_job
from annotations.jobs.lease import Lease
from annotations.models import Job, Worker
from annotations.timeline.slots import Slot
from tracking.sharing import CLAIMS_LAPSE, HelpEnded, Helper, Leader

CHUNKS = [Slot(start, start + 10) for start in range(0, 40, 10)]


@pytest.fixture
def team(project):
    """A leader on a GPU, at work with the one helper that it finds among three idle workers."""
    for name, queue, device in [
        ("leader", "long", "cuda:0"),
        ("other gpu", "long", "cuda:1"),
        ("processor", "long", "cpu"),
        ("checker", "short", "cuda:0"),
    ]:
        Worker(name, "lab", queue, device, "").save()
    job = start_job(project, Job.Kind.TRACK, models={})
    leader = Leader(Lease.claim(job.pk, "leader"))
    with leader.working_on("faces"):
        leader.still_to_do(CHUNKS, busy=True)
        [invited] = job.helpers.all()
        assert invited.arguments["queue"] == "help-cuda"
        yield leader, Helper(Lease.claim(invited.pk, "other gpu"))
    assert not job.helpers.exists()


def test_a_chunk_goes_to_one_worker_until_that_falls_silent(team):
    leader, helper = team
    assert [each.claim(CHUNKS[:2]) for each in (leader, helper)] == CHUNKS[:2]
    assert leader.claim(CHUNKS[1:2]) is None
    Job.objects.filter(kind="help").update(heartbeat_at=timezone.now() - 2 * CLAIMS_LAPSE)
    assert leader.claim(CHUNKS[1:2]) == CHUNKS[1]


def test_a_helper_leaves_for_a_job_that_waits_and_refuses_other_work(team, project):
    _, helper = team
    with pytest.raises(UserError, match="model files differ"), helper.working_on("other faces"):
        pass
    start_job(project, Job.Kind.ANALYSE)
    assert helper.claim(CHUNKS) is None
    helper.still_to_do(CHUNKS, busy=True)
    with pytest.raises(HelpEnded):
        helper.still_to_do(CHUNKS, busy=False)


def test_cancelling_a_job_dismisses_its_helpers(team):
    cancel(Job.objects.get(kind="track").pk)
    assert not Job.objects.filter(kind="help").exists()
