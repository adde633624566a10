"""The websocket that tells a page about its project's jobs."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from annotations.api.jobs import JobSerializer
from annotations.models import Job
from annotations.sockets import WatchingConsumer

RECENT = timedelta(minutes=1)


class JobConsumer(WatchingConsumer):
    """Sends each unfinished or recent job on connect, and again whenever its row changes."""

    async def connect(self) -> None:
        self.since = timezone.now()
        await super().connect()

    def membership(self) -> dict[str, Any]:
        return {"project": self.in_path("project")}

    def read(self) -> dict[int, dict[str, Any]]:
        news = Q(state__in=Job.UNFINISHED) | Q(updated_at__gt=self.since - RECENT)
        self.since = timezone.now()
        jobs = Job.objects.filter(news, project=self.in_path("project")).order_by("pk")
        return {job["id"]: job for job in JobSerializer(jobs, many=True).data}
