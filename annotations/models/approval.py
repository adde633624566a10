from django.db import models

from annotations.accounts.models import User
from annotations.models.timelines import Timeline

MAX_COMMENT_LENGTH = 2000


class Handover(models.Model):
    """One change of a timeline's status."""

    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="handovers")
    status = models.CharField(max_length=16, choices=Timeline.Status)
    version = models.PositiveIntegerField(help_text="The timeline's, at that moment.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    message = models.TextField(blank=True, default="", max_length=MAX_COMMENT_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"{self.timeline}: {self.status}"


class Comment(models.Model):
    timeline = models.ForeignKey(Timeline, models.CASCADE, related_name="comments")
    frame = models.PositiveIntegerField()
    text = models.TextField(max_length=MAX_COMMENT_LENGTH)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    resolved = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("frame", "pk")

    def __str__(self) -> str:
        return f"comment on frame {self.frame}"
