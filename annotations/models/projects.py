from django.db import models

from annotations.accounts.models import Member, User
from annotations.models.binned import OutsideBin

MAX_NAME_LENGTH = 255
MAX_GUIDELINE_LENGTH = 50_000
MAX_TAG_LENGTH = 40
MAX_TAGS = 100

DEFAULT_GUIDELINE = """\
A character is on screen whenever their head or torso shows, and a viewer who follows the scene would \
know them: also from behind, in the background, or out of focus.

A hand, a shadow or a voice alone does not count. Nor does a photograph of them. A mirror does.

A slot starts with the first frame that shows them, and ends with the last. End it when they leave or are \
wholly hidden.

Mark a stretch as done once everyone in it is marked. Where you can't tell who it is, mark it as unsure: it \
is then left out of scores and exports."""


def default_tags() -> list[str]:
    return ["speaking", "flashback"]


class Project(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    synthetic = models.BooleanField(default=False, help_text="Its footage is rendered, not filmed.")
    guideline = models.TextField(default=DEFAULT_GUIDELINE, blank=True, max_length=MAX_GUIDELINE_LENGTH)
    tags = models.JSONField(default=default_tags)
    # Counts on when a version is deleted, so that no number ever means two datasets.
    last_dataset_version = models.PositiveIntegerField(default=0)
    members = models.ManyToManyField(User, through=Member, related_name="projects")
    created_at = models.DateTimeField(auto_now_add=True)
    binned_at = models.DateTimeField(null=True)
    for_import = models.BooleanField(default=False, help_text="It was made for an import that is not in yet.")
    # A draft has no members, and so holds an archive's rows unseen until all are in.
    draft_of = models.ForeignKey("annotations.Job", models.CASCADE, null=True, related_name="drafts")

    objects = OutsideBin["Project"]()
    with_binned = models.Manager["Project"]()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.name
