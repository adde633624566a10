from pathlib import Path
from typing import Any

from django.conf import settings as site
from django.db import models

from annotations.models import Character, Job, Timeline, User, Video
from tracking.engine.settings import RunSettings, Training


class Run(models.Model):
    # What a finished run keeps, in `folder`.
    BOXES = "boxes.npz"
    RECOGNITION = "recognition.npz"
    REASONS = "reasons.npz"
    BASIS = "basis.npz"
    FACE_SHEET = "faces.jpg"

    video = models.ForeignKey(Video, models.CASCADE, related_name="runs")
    method = models.CharField(max_length=32)
    # The other fields of RunSettings.
    options = models.JSONField(default=dict)
    # The face that the user drew, as a character, a frame and a region. Null for the cast's pictures.
    query = models.JSONField(null=True)
    # The query and the files keep the ids of their day. These pairs lead from each to the one it became.
    merges = models.JSONField(default=list)
    # Whom it looked for, in the ids of its day. Of anyone else, it can't say that they are absent.
    sought = models.JSONField(default=list)
    # The faces that it was given, as pairs of a character's id and a face's.
    pictures = models.JSONField(default=list)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="run")
    timeline = models.OneToOneField(Timeline, models.SET_NULL, null=True, related_name="+")
    models_used = models.JSONField(default=dict)
    device = models.TextField(default="")
    notes = models.JSONField(default=list)
    timings = models.JSONField(default=dict)
    epochs = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"{self.method} on {self.video}"

    @property
    def settings(self) -> RunSettings:
        training = Training(**self.options.get("training", {}))
        return RunSettings(self.method, **self.options | {"training": training})

    @property
    def folder(self) -> Path:
        return Path(site.MEDIA_ROOT) / "runs" / str(self.pk)

    @property
    def current_query(self) -> dict[str, Any] | None:
        return self.query | {"character": self.current(self.query["character"])} if self.query else None

    def current(self, character: int) -> int:
        """The id that a character of this run has today."""
        for old, new in self.merges:
            character = new if character == old else character
        return character


class ConfirmedFace(models.Model):
    """One face of a video's test set. Its box is in pixels of the video as displayed."""

    video = models.ForeignKey(Video, models.CASCADE, related_name="test_set")
    frame = models.PositiveIntegerField()
    box = models.JSONField()
    # Null for a stranger.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("frame", "pk")

    def __str__(self) -> str:
        return f"{self.character or 'a stranger'} in frame {self.frame}"


class Sample(models.Model):
    """How far the sample project has got. The one row outlives the project, so it is made only once."""

    video = models.OneToOneField(Video, models.SET_NULL, null=True, related_name="+")
    finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "the sample"
