from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    pass


class Member(models.Model):
    """Lets a user see and change everything in a project."""

    project = models.ForeignKey("annotations.Project", models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "user"), name="one_membership"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"
