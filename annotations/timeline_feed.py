"""The websocket that tells an editor when its timeline, its status or its video's cuts have changed."""

from typing import Any

from django.db.models import OuterRef

from annotations.api.access import visible_to
from annotations.models import Cuts, Timeline, User
from annotations.sockets import WatchingConsumer


class TimelineConsumer(WatchingConsumer):
    def may_watch(self, user: User) -> bool:
        return visible_to(user, Timeline.objects.filter(pk=self.in_path("timeline"))).exists()

    def read(self) -> dict[int, dict[str, Any]]:
        cuts = Cuts.objects.filter(video=OuterRef("video")).values("version")
        rows = Timeline.objects.filter(pk=self.in_path("timeline")).annotate(cuts=cuts)
        return {
            pk: {"version": version, "cuts_version": cuts_version or 0, "status": status}
            for pk, version, cuts_version, status in rows.values_list("pk", "version", "cuts", "status")
        }
