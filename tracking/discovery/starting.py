from django.db import transaction

from annotations.jobs.control import restart, start_job
from annotations.models import Job, Video
from tracking.discovery.models import Discovery


@transaction.atomic
def start_discovery(video: Video) -> Discovery:
    """Only one that failed or was cancelled starts again, so the user's work on its groups is never lost."""
    if discovery := Discovery.objects.filter(video=video).first():
        restart(discovery.job_id)
        return discovery
    return Discovery.objects.create(video=video, job=start_job(video.project, Job.Kind.ANALYSE))
