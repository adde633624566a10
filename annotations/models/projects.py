from django.db import models

from annotations.accounts.models import Member, User

MAX_NAME_LENGTH = 255


class Project(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    synthetic = models.BooleanField(default=False, help_text="Its footage is rendered, not filmed.")
    members = models.ManyToManyField(User, through=Member, related_name="projects")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.name
