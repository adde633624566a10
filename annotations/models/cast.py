import uuid
from pathlib import Path

from django.conf import settings
from django.db import models

from annotations.boxes import shift
from annotations.jobs.models import Job
from annotations.models.projects import MAX_NAME_LENGTH, Project
from annotations.models.videos import Video


class Character(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    colour = models.PositiveSmallIntegerField(help_text="An index into the palette, which repeats.")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("project", "name"), name="one_character_per_name"),)

    def __str__(self) -> str:
        return self.name


class Face(models.Model):
    """A picture of a character. Boxes are [left, top, right, bottom], in pixels of the stored picture."""

    class State(models.TextChoices):
        CHECKING = "checking"
        READY = "ready"
        NONE = "none"
        SEVERAL = "several"
        FAILED = "failed"

    character = models.ForeignKey(Character, models.CASCADE, related_name="faces")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="face")
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    candidates = models.JSONField(default=list)
    box = models.JSONField(null=True)

    # Identifies the whole picture or frame by content, and says where in it the stored picture starts.
    source = models.CharField(max_length=80)
    left = models.PositiveIntegerField(default=0)
    top = models.PositiveIntegerField(default=0)
    video = models.ForeignKey(Video, models.SET_NULL, null=True, related_name="faces")
    frame = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def state(self) -> State:
        if self.box:
            return self.State.READY
        if self.job.unfinished:
            return self.State.CHECKING
        if self.job.state != Job.State.DONE:
            return self.State.FAILED
        return self.State.SEVERAL if len(self.candidates) > 1 else self.State.NONE

    @property
    def box_in_source(self) -> list[float]:
        assert self.box
        return shift(self.box, self.left, self.top)

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "faces" / self.key.hex

    @property
    def picture(self) -> Path:
        return self.folder / "picture.jpg"

    @property
    def portrait(self) -> Path:
        return self.folder / "portrait.jpg"
