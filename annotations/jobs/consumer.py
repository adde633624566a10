"""The websocket that tells a page about its project's jobs."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.db.models.functions import Now

from annotations.api.jobs import JobSerializer
from annotations.models import Job
from annotations.sockets import Messages, WatchingConsumer

RECENT = timedelta(minutes=1)


class JobConsumer(WatchingConsumer):
    """Sends each unfinished or recent job on connect, and again whenever its row changes."""

    def membership(self) -> dict[str, Any]:
        return {"project": self.in_path("project")}

    @classmethod
    def read(cls, watched: set[int]) -> dict[int, Messages]:
        news = Q(state__in=Job.UNFINISHED) | Q(updated_at__gt=Now() - RECENT)
        jobs = Job.objects.filter(news, project__in=watched, leader=None).order_by("pk")
        messages: dict[int, Messages] = {project: {} for project in watched}
        for job, message in zip(jobs, JobSerializer(list(jobs), many=True).data, strict=True):
            messages[job.project_id][job.pk] = message
        return messages
