"""The websocket that tells an editor when its timeline, or its video's cuts, have changed."""

from typing import Any

from django.db.models import OuterRef

from annotations.models import Cuts, Timeline
from annotations.sockets import WatchingConsumer


class TimelineConsumer(WatchingConsumer):
    def membership(self) -> dict[str, Any]:
        return {"project__videos__timelines": self.in_path("timeline")}

    def read(self) -> dict[int, dict[str, Any]]:
        cuts = Cuts.objects.filter(video=OuterRef("video")).values("version")
        rows = Timeline.objects.filter(pk=self.in_path("timeline")).annotate(cuts=cuts)
        return {
            pk: {"version": version, "cuts_version": cuts_version or 0}
            for pk, version, cuts_version in rows.values_list("pk", "version", "cuts")
        }
