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


class Token(models.Model):
    """Lets a script act as its user. The secret itself is not kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField(null=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.name
