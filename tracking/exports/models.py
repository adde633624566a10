import uuid
from pathlib import Path

from django.conf import settings
from django.db import models

from annotations.models import Job, Project, User, Video
from annotations.models.projects import MAX_NAME_LENGTH


class Export(models.Model):
    """A file that is written once and never changed. What it is made from is in its job's arguments."""

    class Kind(models.TextChoices):
        DATASET = "dataset"
        ARCHIVE = "archive"
        REEL = "reel"
        CLIPS = "clips"
        DRAWN = "drawn"

    project = models.ForeignKey(Project, models.CASCADE, related_name="exports")
    kind = models.CharField(max_length=16, choices=Kind)
    version = models.PositiveIntegerField(null=True, help_text="A dataset's number in its project.")
    name = models.CharField(max_length=MAX_NAME_LENGTH, help_text="The file's name.")
    summary = models.TextField(blank=True, default="", help_text="What it holds, once it is written.")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="export")
    size = models.PositiveBigIntegerField(null=True)
    sha256 = models.CharField(max_length=64, default="")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    videos = models.ManyToManyField(Video, related_name="exports")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)
        constraints = (
            models.UniqueConstraint(fields=("project", "version"), name="one_dataset_per_version"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "exports" / self.key.hex

    @property
    def file(self) -> Path:
        return self.folder / "file"

    @property
    def is_video(self) -> bool:
        return self.kind in (self.Kind.REEL, self.Kind.DRAWN)
