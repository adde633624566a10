from django.db import models

from annotations.models import Job, Timeline, Video


class Run(models.Model):
    video = models.ForeignKey(Video, models.CASCADE, related_name="runs")
    method = models.CharField(max_length=32)
    stride = models.PositiveSmallIntegerField()
    job = models.OneToOneField(Job, models.RESTRICT, related_name="run")
    timeline = models.OneToOneField(Timeline, models.SET_NULL, null=True, related_name="+")
    models_used = models.JSONField(default=dict)
    device = models.TextField(default="")
    notes = models.JSONField(default=list)
    timings = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"{self.method} on {self.video}"


class Sample(models.Model):
    """How far the sample project has got. The one row outlives the project, so it is made only once."""

    video = models.OneToOneField(Video, models.SET_NULL, null=True, related_name="+")
    finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "the sample"
