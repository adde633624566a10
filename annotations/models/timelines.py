import uuid
from collections import defaultdict

from django.db import models

from annotations.accounts.models import User
from annotations.models.cast import Character
from annotations.models.videos import Video
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge

MAX_LABEL_LENGTH = 80
MAX_NOTE_LENGTH = 20_000


class Timeline(models.Model):
    class Kind(models.TextChoices):
        TRUTH = "truth"
        PREDICTION = "prediction"
        CORRECTION = "correction"
        # Ground truth as it was before a correction was promoted over it.
        EARLIER = "earlier"
        # One annotator's own, where several mark a video independently.
        ANNOTATION = "annotation"

    class Status(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        SENT_BACK = "sent_back", "Sent back"
        APPROVED = "approved"

    OPEN = (Status.DRAFT, Status.SENT_BACK)

    class MadeBy(models.TextChoices):
        PERSON = "person", "Marked by a person"
        MODEL = "model", "Predicted by a model"
        CORRECTED = "corrected", "A model's prediction, corrected by a person"
        UNSTATED = "unstated", "Imported from files that name no maker"

        def mixed_with(self, other: "Timeline.MadeBy") -> "Timeline.MadeBy":
            """A model's part is never lost, and a person is credited only with what is known to be theirs."""
            both = {self, other}
            if both == {Timeline.MadeBy.PERSON, Timeline.MadeBy.UNSTATED}:
                return Timeline.MadeBy.UNSTATED
            known = both - {Timeline.MadeBy.UNSTATED} or both
            return known.pop() if len(known) == 1 else Timeline.MadeBy.CORRECTED

    video = models.ForeignKey(Video, models.CASCADE, related_name="timelines")
    kind = models.CharField(max_length=16, choices=Kind)
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.DRAFT)
    annotator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject = models.ForeignKey(
        Character,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The one character that a prediction looked for, if it was not the whole cast.",
    )
    from_prediction = models.BooleanField(
        default=False, help_text="A prediction was copied into it. Undoing that doesn't make it unseen."
    )
    maker = models.CharField(
        max_length=16, choices=MadeBy, default=MadeBy.PERSON, help_text="Of its slots, as its edits add up."
    )
    source = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="The prediction that it corrects."
    )
    provenance = models.TextField(
        default="", help_text="Which run it came from, and by whose hand, in words that outlast both."
    )
    answers = models.JSONField(default=list, help_text="The numbers of a correction's standing answers.")

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=("video",), condition=models.Q(kind="truth"), name="one_truth"),
        )

    def __str__(self) -> str:
        return f"{self.kind} of {self.video}"

    @property
    def made_by(self) -> MadeBy:
        if self.kind == self.Kind.PREDICTION or self.maker == self.MadeBy.MODEL:
            return self.MadeBy.MODEL
        return self.MadeBy.CORRECTED if self.from_prediction else self.MadeBy(self.maker)

    @property
    def owes_to_a_run(self) -> bool:
        return self.kind == self.Kind.PREDICTION or self.from_prediction

    def lanes(self) -> dict[int, list[Slot]]:
        """The merged slots of everyone in the video's cast, by character id, in order of creation."""
        found = defaultdict(list)
        for character, start, end in self.slots.values_list("character", "start", "end"):
            found[character].append(Slot(start, end))
        cast = {*self.video.cast.values_list("pk", flat=True), *found}
        return {character: merge(found[character]) for character in sorted(cast)}

    def coverage(self) -> Coverage:
        found = defaultdict(list)
        for state, start, end in self.stretches.values_list("state", "start", "end"):
            found[state].append(Slot(start, end))
        done, unsure = merge(found[Stretch.State.DONE]), merge(found[Stretch.State.UNSURE])
        return Coverage(self.video.frames or 0, done, unsure)


class TimelineSlot(models.Model):
    """Frames `start` up to but not including `end`. Editors make the `key`, so they need not wait for one."""

    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="slots")
    key = models.UUIDField(default=uuid.uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="slots")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    confidence = models.FloatField(null=True)
    evidence = models.CharField(max_length=16, null=True)  # noqa: DJ001 (null wherever confidence is)
    note = models.TextField(default="")
    tags = models.JSONField(default=list)

    class Meta:
        ordering = ("character_id", "start")
        indexes = (models.Index(fields=("timeline", "character", "start"), name="slots_in_order"),)
        constraints = (
            models.UniqueConstraint(fields=("timeline", "key"), name="one_slot_per_key"),
            models.CheckConstraint(condition=models.Q(start__lt=models.F("end")), name="slot_has_frames"),
        )

    def __str__(self) -> str:
        return f"[{self.start}, {self.end})"


class Stretch(models.Model):
    """Frames that the annotator has finished, or is unsure of, for the whole cast."""

    class State(models.TextChoices):
        DONE = "done"
        UNSURE = "unsure"

    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="stretches")
    key = models.UUIDField(default=uuid.uuid4)
    state = models.CharField(max_length=16, choices=State)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        ordering = ("state", "start")
        constraints = (models.UniqueConstraint(fields=("timeline", "key"), name="one_stretch_per_key"),)

    def __str__(self) -> str:
        return f"{self.state} [{self.start}, {self.end})"


class Edit(models.Model):
    """One saved change: the slots, stretches and cuts that it touched, as they were before and after."""

    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="edits")
    key = models.UUIDField()
    version = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="edits")
    label = models.CharField(max_length=MAX_LABEL_LENGTH, default="")
    before = models.JSONField()
    after = models.JSONField()
    blind = models.BooleanField(default=True, help_text="No prediction was in sight.")
    source = models.ForeignKey(
        Timeline, models.SET_NULL, null=True, related_name="+", help_text="The prediction that it copied."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("timeline", "key"), name="one_edit_per_key"),
            models.UniqueConstraint(fields=("timeline", "version"), name="one_edit_per_version"),
        )

    def __str__(self) -> str:
        return f"version {self.version} of {self.timeline}"
