"""The rules of a project's cast."""

import unicodedata
from itertools import count

from django.db import transaction

from annotations.errors import UserError
from annotations.models import Character, Project
from annotations.models.projects import MAX_NAME_LENGTH


@transaction.atomic
def add_character(project: Project, name: str, colour: int | None = None) -> Character:
    check_name(project, name)
    if colour is None:
        taken = set(project.characters.values_list("colour", flat=True))
        colour = next(free for free in count() if free not in taken)
    return project.characters.create(name=name, colour=colour)


def find_character(project: Project, name: str) -> Character | None:
    """Names that differ only in letter case are the same name."""
    return next((each for each in project.characters.all() if each.name.casefold() == name.casefold()), None)


def check_name(project: Project, name: str, renaming: Character | None = None) -> None:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise UserError(f"A character's name must have 1 to {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"The name {name!r} holds a line break or another control character.")
    holder = find_character(project, name)
    if holder and holder != renaming:
        raise UserError(f"There is already a character called {holder.name}.")
