"""The websocket that tells an editor when its timeline, its status or its video's cuts have changed."""

from django.db.models import OuterRef

from annotations.api.access import visible_to
from annotations.models import Cuts, Timeline, User
from annotations.sockets import Messages, WatchingConsumer


class TimelineConsumer(WatchingConsumer):
    def may_watch(self, user: User) -> bool:
        return visible_to(user, Timeline.objects.filter(pk=self.in_path("timeline"))).exists()

    @classmethod
    def read(cls, watched: set[int]) -> dict[int, Messages]:
        cuts = Cuts.objects.filter(video=OuterRef("video")).values("version")
        rows = Timeline.objects.filter(pk__in=watched).annotate(cuts=cuts)
        return {
            pk: {pk: {"version": version, "cuts_version": cuts_version or 0, "status": status}}
            for pk, version, cuts_version, status in rows.values_list("pk", "version", "cuts", "status")
        }
