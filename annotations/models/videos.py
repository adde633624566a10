import uuid
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from django.conf import settings
from django.db import models

from annotations.accounts.models import User
from annotations.jobs.models import Job
from annotations.models.binned import OutsideBin
from annotations.models.projects import MAX_NAME_LENGTH, Project
from annotations.timeline.clock import FrameClock

if TYPE_CHECKING:
    from annotations.models.timelines import Timeline


class Video(models.Model):
    class State(models.TextChoices):
        PREPARING = "preparing"
        READY = "ready"
        FAILED = "failed"
        MISSING = "missing"

    class Split(models.TextChoices):
        TRAIN = "train"
        VALIDATION = "validation"
        TEST = "test"

    # What preparing makes, in `folder`, besides the thumbnails.
    PREVIEW = "preview.mp4"
    PROXY = "proxy.mp4"
    TIMESTAMPS = "timestamps.f64"

    project = models.ForeignKey(Project, models.CASCADE, related_name="videos")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="video")
    proxy_job = models.OneToOneField(Job, models.RESTRICT, null=True, related_name="previewed_video")
    previewing = models.BooleanField(
        default=False,
        help_text="It plays, but seeks slowly until its proxy is made and its URLs change.",
    )
    sha256 = models.CharField(max_length=64, default="")
    frames = models.PositiveIntegerField(null=True)
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    duration = models.FloatField(null=True)
    filmstrip = models.JSONField(null=True)
    binned_at = models.DateTimeField(null=True)

    source = models.CharField(max_length=2000, blank=True, default="", help_text="Where others can get it.")
    licence = models.CharField(max_length=2000, blank=True, default="", help_text="That of the footage.")
    split = models.CharField(
        max_length=16, choices=Split, blank=True, default="", help_text="Blank until a dataset holds it."
    )
    # What the dataset that it came in said of it.
    missing = models.BooleanField(default=False)
    stated_sha256 = models.CharField(max_length=64, blank=True, default="")
    stated_maker = models.CharField(max_length=16, blank=True, default="", help_text="A Timeline.MadeBy.")
    stated_from_prediction = models.BooleanField(default=False)

    objects = OutsideBin["Video"]()
    with_binned = models.Manager["Video"]()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def state(self) -> State:
        return self.state_of(self.job.state, self.missing)

    @classmethod
    def state_of(cls, job_state: str, missing: bool) -> State:
        if job_state in Job.UNFINISHED:
            return cls.State.PREPARING
        if missing:
            return cls.State.MISSING
        return cls.State.READY if job_state == Job.State.DONE else cls.State.FAILED

    @property
    def ready(self) -> bool:
        return self.state == self.State.READY

    @property
    def other_copy(self) -> bool:
        """Its times were made on a file with another checksum, and so may not line up."""
        return bool(self.sha256 and self.stated_sha256) and self.sha256 != self.stated_sha256

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "videos" / self.key.hex

    @property
    def original(self) -> Path:
        return self.folder / "original"

    @property
    def played(self) -> Path:
        return self.folder / (self.PREVIEW if self.previewing else self.PROXY)

    @property
    def truth(self) -> "Timeline | None":
        return next((each for each in self.timelines.all() if each.kind == each.Kind.TRUTH), None)

    def clock(self) -> FrameClock:
        return FrameClock(np.fromfile(self.folder / self.TIMESTAMPS, "<f8"))


class Upload(models.Model):
    """A file on its way in. The row outlasts the last chunk, whose answer the sender may never get."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    sender = models.ForeignKey(User, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    length = models.PositiveBigIntegerField()
    offset = models.PositiveBigIntegerField(default=0)
    # The video that it made or, from the start, the missing one that it is for.
    video = models.ForeignKey(Video, models.CASCADE, null=True, related_name="+")
    # It makes no video, but stays until an import has read it.
    for_import = models.BooleanField(default=False)
    metadata = models.TextField(default="", help_text="The sender's Upload-Metadata, which tus gives back.")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    @property
    def complete(self) -> bool:
        return self.offset == self.length

    @property
    def path(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "uploads" / self.id.hex
