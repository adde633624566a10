from pathlib import Path

from django.conf import settings
from django.db import models

from annotations.models import Character, Face, Job, Timeline
from annotations.timeline.slots import Slot
from tracking.models import Run


class Correction(models.Model):
    """Ties a timeline to the run that it corrects. Without the run, it can still be edited by hand."""

    timeline = models.OneToOneField(Timeline, models.CASCADE, primary_key=True, related_name="+")
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="corrections")
    # The latest to bring `boxes` and `questions` in step with the answers.
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="correction")
    # A file in `folder`. Empty while the run's own boxes will do.
    boxes = models.CharField(max_length=32, default="")
    # Rows of character, start, end and track, the most valuable first.
    questions = models.JSONField(default=list)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return str(self.timeline)

    @property
    def folder(self) -> Path:
        return Path(settings.MEDIA_ROOT) / "corrections" / str(self.pk)

    @property
    def boxes_file(self) -> Path | None:
        return self.folder / self.boxes if self.boxes else None

    @property
    def spreads(self) -> bool:
        return bool(self.run and (self.run.folder / Run.BASIS).exists())

    def standing(self) -> list["Answer"]:
        return list(self.answers.filter(number__in=self.timeline.answers))


class Answer(models.Model):
    """That a character is, or is not, there for most of some frames; or who the person on a track is.

    It counts while its number is among its timeline's `answers`.
    """

    correction = models.ForeignKey(Correction, models.CASCADE, related_name="answers")
    # Counts from 1 in each correction.
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="answer")
    # Null for a track that is nobody of interest.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    present = models.BooleanField(default=True)

    # A track, and one of its boxes, in shares of the picture.
    track = models.PositiveIntegerField(null=True)
    frame = models.PositiveIntegerField(null=True)
    box = models.JSONField(null=True)
    # The box is a face, which is one of the character's pictures while the answer stands.
    picture = models.BooleanField(default=False)
    face = models.ForeignKey(Face, models.SET_NULL, null=True, related_name="+")

    # What it did: its edit, the frames that came and went, and how many stretches it left as they were.
    version = models.PositiveIntegerField(null=True)
    changes = models.JSONField(default=list)
    spared = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=("correction", "number"), name="one_answer_per_number"),
        )

    def __str__(self) -> str:
        name = self.character.name if self.character else "nobody of interest"
        if self.track is not None:
            return f"This is {name}"
        return f"{name} is {'' if self.present else 'not '}there"

    @property
    def frames(self) -> Slot:
        return Slot(self.start, self.end)
