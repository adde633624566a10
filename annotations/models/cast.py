import uuid
from pathlib import Path

from django.conf import settings
from django.db import models

from annotations.boxes import shift, sides
from annotations.jobs.models import Job
from annotations.models.binned import NotCutFromBinned
from annotations.models.projects import MAX_NAME_LENGTH, Project
from annotations.models.videos import Video

TINY_FACE_PIXELS = 40


class Character(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    colour = models.PositiveSmallIntegerField(help_text="An index into the palette, which repeats.")
    key = models.CharField(max_length=1, blank=True, default="", help_text="Unique in each video's cast.")
    portrait = models.ForeignKey("Face", models.SET_NULL, null=True, related_name="+")
    videos = models.ManyToManyField(Video, related_name="cast")
    regular = models.BooleanField(default=True, help_text="Joins the cast of every new video.")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("project", "name"), name="one_character_per_name"),)

    def __str__(self) -> str:
        return self.name

    @property
    def shown_face(self) -> "Face | None":
        """The chosen portrait, or else the first usable picture."""
        ready = [face for face in self.faces.all() if face.box]
        return next((face for face in ready if face.pk == self.portrait_id), ready[0] if ready else None)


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

    # Written by the job that compares a project's faces. `embedder` is empty until `box` has been embedded.
    embedding = models.BinaryField(default=b"")
    embedder = models.CharField(max_length=64, default="")
    looks_like = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    objects = NotCutFromBinned["Face"]()
    with_binned = models.Manager["Face"]()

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
    def tiny(self) -> bool:
        return bool(self.box and max(sides(self.box)) < TINY_FACE_PIXELS)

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
