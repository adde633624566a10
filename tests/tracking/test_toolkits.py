from annotations.jobs.control import start_job
from annotations.jobs.lease import Lease
from annotations.models import Job
from tracking.toolkits import toolkit_for


def test_a_toolkit_that_is_kept_reports_its_loading_to_the_job_in_hand(owner, project):
    toolkits, jobs = [], [start_job(project, kind) for kind in (Job.Kind.CHECK_FACE, Job.Kind.TRACK)]
    for job in jobs:
        toolkits.append(toolkit_for(Lease.claim(job.pk, "worker")))
        toolkits[-1].progress(f"Preparing for {job.kind}", 0)

    assert toolkits[0] is toolkits[1]
    stages = [owner.get(f"/api/jobs/{job.pk}/").json()["stage"] for job in jobs]
    assert stages == ["Preparing for check_face", "Preparing for track"]
