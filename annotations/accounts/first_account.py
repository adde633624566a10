"""The one-time link that creates a server's first account."""

from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils.crypto import constant_time_compare

from annotations.accounts.secret_files import secret_in
from annotations.errors import UserError
from annotations.models import Project, User


def needs_first_account() -> bool:
    return not User.objects.exists()


def first_account_token() -> str:
    """The same until it is used, so that a link printed by an earlier start still works."""
    return secret_in(_token_file())


@transaction.atomic
def create_first_account(token: str, username: str, password: str) -> User:
    if not needs_first_account():
        raise UserError("This link has been used already. Sign in instead.")
    if not constant_time_compare(token, first_account_token()):
        raise UserError("This link is not the one that the server printed. Copy all of it from the terminal.")
    transaction.on_commit(_token_file().unlink)
    return User.objects.create_superuser(username, password=password)


def adopt_ownerless_projects() -> None:
    """Gives the first account whatever the server made by itself, such as the sample."""
    if first := User.objects.order_by("pk").first():
        for project in Project.objects.filter(members=None, draft_of=None):
            project.members.add(first)


def _token_file() -> Path:
    return Path(settings.DATA_DIR) / "first-account-token"
