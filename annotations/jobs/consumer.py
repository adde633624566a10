"""The websocket that tells a page about its project's jobs."""

import asyncio
from datetime import timedelta
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.db.models import Q
from django.utils import timezone

from annotations.api.jobs import JobSerializer
from annotations.models import Job, Member

POLL_SECONDS = 0.5
RECENT = timedelta(minutes=1)
NO_ACCESS = 4403


class JobConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Sends each unfinished or recent job on connect, and again whenever its row changes."""

    watcher: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.since = timezone.now()
        if self._from_our_page() and await database_sync_to_async(self._has_access)():
            await self.accept()
            self.watcher = asyncio.create_task(self._watch())
        else:
            await self.close()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """The page has nothing to say."""

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            self.watcher.cancel()

    async def _watch(self) -> None:
        sent: dict[int, dict[str, Any]] = {}
        while (jobs := await database_sync_to_async(self._read_jobs)()) is not None:
            for job_id, job in jobs.items():
                if sent.get(job_id) != job:
                    await self.send_json(job)
            sent = jobs
            await asyncio.sleep(POLL_SECONDS)
        await self.close(NO_ACCESS)

    def _from_our_page(self) -> bool:
        # Stricter than Channels' validator, which would let in a page from any other port of localhost.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        return headers.get(b"origin") in {
            f"{scheme}://{headers.get(b'host')}" for scheme in ("http", "https")
        }

    @property
    def _project_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["project"])

    def _has_access(self) -> bool:
        user, session = self.scope["user"], self.scope["session"]
        return bool(
            user.is_authenticated
            and session.exists(session.session_key)
            and Member.objects.filter(user=user.pk, project=self._project_id).exists()
        )

    def _read_jobs(self) -> dict[int, dict[str, Any]] | None:
        """None once the user has signed out or is no longer a member."""
        if not self._has_access():
            return None
        news = Q(state__in=Job.UNFINISHED) | Q(updated_at__gt=self.since - RECENT)
        self.since = timezone.now()
        jobs = Job.objects.filter(news, project=self._project_id).order_by("pk")
        return {job["id"]: job for job in JobSerializer(jobs, many=True).data}
