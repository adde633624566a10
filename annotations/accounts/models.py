from django.contrib.auth.models import AbstractUser
from django.db import models

from annotations.accounts.roles import Role


class User(AbstractUser):
    pass


class PasswordReset(models.Model):
    """A link that sets a password. Its secret is not kept."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    # Null if it was made on the server's command line.
    author = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"reset for {self.user}"


class FailedAttempt(models.Model):
    """A wrong password, once for each limit that it counts against."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"attempt at {self.at}"


class Invitation(models.Model):
    """A link into a project. Its secret is not kept."""

    project = models.ForeignKey("annotations.Project", models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=16, choices=Role)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    uses_left = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"invitation to {self.project}"


class Member(models.Model):
    project = models.ForeignKey("annotations.Project", models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.OWNER)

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
