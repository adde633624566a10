from django.db import models

from annotations.models import Character, Job, Project, Timeline, User, Video


class Import(models.Model):
    """A dataset or an archive on its way into a project. Its job's arguments name the uploads."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="project_import")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    summary = models.TextField(default="", help_text="What came in, once it has.")
    notes = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"import into {self.project}"

    @property
    def made_by(self) -> str:
        return str(self.job.arguments.get("made_by", Timeline.MadeBy.UNSTATED))

    @property
    def videos_saved(self) -> int:
        return len(self.job.arguments.get("saved", ()))


class ImportedFile(models.Model):
    """A file of a CFIV folder as it came, until there is a video to place it in."""

    class Role(models.TextChoices):
        TABLE = "table"
        EXACT_FRAMES = "exact_frames"
        COVERAGE = "coverage"
        # One that doesn't say where in the video it is from stays a picture for good.
        TEST_PICTURE = "test_picture"

    video = models.ForeignKey(Video, models.CASCADE, related_name="+")
    role = models.CharField(max_length=16, choices=Role)
    name = models.TextField()
    content = models.BinaryField()
    # Null for a stranger's picture, and for a file that is about the whole cast.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    frame = models.PositiveIntegerField(null=True)
    box = models.JSONField(null=True)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name
