from pathlib import Path

from django.db import models

from annotations.models import Character, Face, Job, Video


class Discovery(models.Model):
    """A video's analysis, and the groups of faces that came of it."""

    video = models.OneToOneField(Video, models.CASCADE, related_name="discovery")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="discovery")
    embedder = models.CharField(max_length=64, default="")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"the people in {self.video}"

    @property
    def folder(self) -> Path:
        return self.video.folder / "people"


class FaceGroup(models.Model):
    """Faces that seem to be one person's. A group that is emptied stays, so that a merge can be undone."""

    discovery = models.ForeignKey(Discovery, models.CASCADE, related_name="groups")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="face_groups")
    ignored = models.BooleanField(default=False)
    # What naming the group did, besides giving pictures. Taking the name back undoes it.
    made_character = models.BooleanField(default=False)
    joined_cast = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"group {self.pk}"


class Appearance(models.Model):
    """One track of the analysis, shown by its clearest face. `box` is in pixels of the stored picture."""

    group = models.ForeignKey(FaceGroup, models.CASCADE, related_name="appearances")
    origin = models.ForeignKey(FaceGroup, models.CASCADE, related_name="+")
    dropped = models.BooleanField(default=False)
    face = models.OneToOneField(Face, models.SET_NULL, null=True, related_name="+")

    track = models.PositiveIntegerField()
    seconds = models.FloatField()
    quality = models.FloatField()
    embedding = models.BinaryField()
    frame = models.PositiveIntegerField()
    left = models.PositiveIntegerField()
    top = models.PositiveIntegerField()
    box = models.JSONField()

    class Meta:
        ordering = ("-quality", "pk")

    def __str__(self) -> str:
        return f"frame {self.frame}"

    def picture_in(self, folder: Path) -> Path:
        return folder / f"{self.track}.jpg"

    def portrait_in(self, folder: Path) -> Path:
        return folder / f"{self.track}-portrait.jpg"
