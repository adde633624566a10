from collections.abc import Sequence

from django.db import models

from annotations.models.videos import Video

# A cut that is found this near to a corrected one is the same cut.
SAME_CUT_FRAMES = 2


class Cuts(models.Model):
    """A cut is the first frame of a shot. Corrections are kept apart, so detecting again undoes none."""

    video = models.OneToOneField(Video, models.CASCADE, related_name="+")
    detected = models.JSONField(default=list)
    # Set while only the frames before this one have been analysed.
    detected_until = models.PositiveIntegerField(null=True)
    added = models.JSONField(default=list)
    removed = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"cuts of {self.video}"

    @property
    def frames(self) -> list[int]:
        return self.applied_to(self.detected)

    @property
    def corrected(self) -> bool:
        return bool(self.added or self.removed)

    @property
    def cover_the_video(self) -> bool:
        return self.version > 0 and self.detected_until is None

    def applied_to(self, detected: Sequence[int]) -> list[int]:
        """Those cuts with the corrections, which may have been made before the cuts were found."""
        return sorted(self.unsettled(detected) - set(self.removed) | set(self.added))

    def unsettled(self, detected: Sequence[int]) -> set[int]:
        """Leaves out the new finds that a person has dealt with already."""
        near = range(-SAME_CUT_FRAMES, SAME_CUT_FRAMES + 1)
        settled = {frame + by for frame in self.added + self.removed for by in near} - set(self.detected)
        return set(detected) - settled
