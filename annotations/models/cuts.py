from django.db import models

from annotations.models.videos import Video


class Cuts(models.Model):
    """A cut is the first frame of a shot. Corrections are kept apart, so detecting again undoes none."""

    video = models.OneToOneField(Video, models.CASCADE, related_name="+")
    detected = models.JSONField(default=list)
    added = models.JSONField(default=list)
    removed = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"cuts of {self.video}"

    @property
    def frames(self) -> list[int]:
        return sorted(set(self.detected) - set(self.removed) | set(self.added))
