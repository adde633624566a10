from django.db import transaction

from annotations.jobs.control import requeue, start_job
from annotations.models import Job, Video
from tracking.discovery.models import Discovery


@transaction.atomic
def start_discovery(video: Video) -> Discovery:
    """Only one that failed or was cancelled starts again, so the user's work on its groups is never lost."""
    if discovery := Discovery.objects.filter(video=video).first():
        stopped = Job.objects.filter(pk=discovery.job_id, state__in=(Job.State.FAILED, Job.State.CANCELLED))
        stopped.update(lost_attempts=0)
        requeue(stopped)
        return discovery
    return Discovery.objects.create(video=video, job=start_job(video.project, Job.Kind.ANALYSE))
