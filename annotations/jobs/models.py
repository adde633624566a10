from django.db import models
from django.db.models.functions import Now


class Job(models.Model):
    class Kind(models.TextChoices):
        """Each value is the name of the Celery task that does the work."""

        ANALYSE = "analyse"
        CHECK_FACE = "check_face"
        CHOOSE_QUESTIONS = "choose_questions"
        COMPARE_FACES = "compare_faces"
        EXPORT = "export"
        IMPORT = "import"
        HELP = "help"
        MAKE_PROXY = "make_proxy"
        PREPARE_VIDEO = "prepare_video"
        SPREAD_ANSWER = "spread_answer"
        TRACK = "track"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (State.QUEUED, State.RUNNING)
    STOPPED = (State.FAILED, State.CANCELLED)
    WAITING = "Waiting to start"

    project = models.ForeignKey("annotations.Project", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=32, choices=Kind)
    arguments = models.JSONField(default=dict)

    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    stage = models.TextField(default=WAITING)
    progress = models.FloatField(default=0)
    seconds_left = models.FloatField(null=True)
    error = models.TextField(default="")
    updated_at = models.DateTimeField(db_default=Now())

    worker = models.TextField(default="")
    # Rises with every claim, and fences out whoever held the job before.
    attempt = models.PositiveIntegerField(default=0)
    # Attempts that ended in a crash or in silence. Stopping the server does not count.
    lost_attempts = models.PositiveIntegerField(default=0)
    # The worker's last sign of life or, while queued, when the id was last sent.
    heartbeat_at = models.DateTimeField(db_default=Now())

    # The job that a helper shares chunks with, and the first frames of those that this one has taken.
    leader = models.ForeignKey("self", models.CASCADE, null=True, related_name="helpers")
    claims = models.JSONField(default=list)

    class Meta:
        indexes = (models.Index(fields=("project", "updated_at")),)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def queue(self) -> str:
        return _QUEUE_OF_KIND[self.Kind(self.kind)]

    @property
    def unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    @staticmethod
    def kinds_in(queue: str) -> list[Kind]:
        return [kind for kind, own in _QUEUE_OF_KIND.items() if own == queue]


class Worker(models.Model):
    """A process that takes jobs from one queue."""

    name = models.TextField(primary_key=True)
    machine = models.TextField()
    queue = models.TextField()
    device = models.TextField(help_text="cpu, cuda or cuda:N.")
    processor = models.TextField(help_text="The device in words.")
    heartbeat_at = models.DateTimeField(db_default=Now())

    class Meta:
        ordering = ("machine", "queue", "name")

    def __str__(self) -> str:
        return self.name

    @property
    def help_queue(self) -> str | None:
        """Where it is asked to help with another worker's video."""
        return f"help-{self.device.partition(':')[0]}" if self.queue == "long" else None


_QUEUE_OF_KIND = {
    Job.Kind.ANALYSE: "long",
    Job.Kind.CHECK_FACE: "short",
    Job.Kind.CHOOSE_QUESTIONS: "short",
    Job.Kind.COMPARE_FACES: "short",
    Job.Kind.EXPORT: "media",
    Job.Kind.IMPORT: "media",
    Job.Kind.HELP: "long",
    Job.Kind.MAKE_PROXY: "media",
    Job.Kind.PREPARE_VIDEO: "media",
    Job.Kind.SPREAD_ANSWER: "short",
    Job.Kind.TRACK: "long",
}
