from django.db import models

from annotations.comparing import Origin
from annotations.models import Timeline, Video


class Digest(models.Model):
    """What a project's pages need of one version of a timeline. It can be deleted at any time."""

    timeline = models.OneToOneField(Timeline, models.CASCADE, primary_key=True, related_name="digest")
    version = models.PositiveIntegerField()
    truth_version = models.PositiveIntegerField()

    begun = models.BooleanField(help_text="It has a slot or a stretch.")
    finished = models.BooleanField(help_text="Every frame is done or unsure.")
    counted_seconds = models.FloatField()

    # Against the ground truth. The origin is empty where there is no score.
    iou = models.FloatField(null=True)
    precision = models.FloatField(null=True)
    recall = models.FloatField(null=True)
    truth_origin = models.CharField(max_length=16, choices=Origin, default="")

    sought = models.JSONField(null=True, help_text="Those whose absence it vouches for. Null is everyone.")
    # A Presence and its shared seconds, as raw arrays.
    characters = models.JSONField()
    shared = models.BinaryField()
    edges = models.BinaryField()
    times = models.BinaryField()
    shown = models.BinaryField()

    def __str__(self) -> str:
        return f"digest of {self.timeline}"


class ChosenBasis(models.Model):
    """The timeline that a video's figures rest on, where someone has overruled the default."""

    video = models.OneToOneField(Video, models.CASCADE, primary_key=True, related_name="chosen_basis")
    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.timeline)
