from django.db import models


class Role(models.TextChoices):
    """Each may do all that those before it may."""

    VIEWER = "viewer"
    ANNOTATOR = "annotator"
    REVIEWER = "reviewer"
    OWNER = "owner"

    @property
    def and_above(self) -> "list[Role]":
        roles = list(Role)
        return roles[roles.index(self) :]

    @property
    def with_article(self) -> str:
        return f"{'an' if self[0] in 'aeiou' else 'a'} {self}"
