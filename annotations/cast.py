"""The rules of a project's cast."""

import unicodedata
from itertools import chain, count

from django.db import transaction
from django.dispatch import Signal

from annotations.errors import UserError
from annotations.formats.document import folded
from annotations.models import Character, Project, Timeline, Video
from annotations.models.projects import MAX_NAME_LENGTH

characters_merged = Signal()
"""Sent with `old` and `new`, in the transaction that merges them, before `old` is deleted."""


@transaction.atomic
def add_character(
    project: Project, name: str, colour: int | None = None, video: Video | None = None
) -> Character:
    """Into the cast of `video` alone or, without one, as a regular of every video."""
    check_name(project, name)
    if colour is None:
        taken = set(project.characters.values_list("colour", flat=True))
        colour = next(free for free in count() if free not in taken)
    character = project.characters.create(name=name, colour=colour, regular=video is None)
    if video:
        join_cast(character, video)
    return character


@transaction.atomic
def join_cast(character: Character, video: Video) -> None:
    check_same_project(character, video)
    character.videos.add(video)


@transaction.atomic
def leave_cast(character: Character, video: Video) -> None:
    """Refused while they have slots there, which would be hidden."""
    slots = character.slots.filter(timeline__video=video)
    if slots.exclude(timeline__kind=Timeline.Kind.PREDICTION).exists():
        raise UserError(f"{character.name} has slots in {video.name}. Delete or reassign those first.")
    if slots.exists():
        raise UserError(f"A run found {character.name} in {video.name}. Delete that run first.")
    character.videos.remove(video)


def check_same_project(character: Character, video: Video) -> None:
    if video.project_id != character.project_id:
        raise UserError(f"{video.name} and {character.name} are in different projects.")


def find_character(project: Project, name: str) -> Character | None:
    wanted, names = folded(name), project.characters.values_list("pk", "name")
    return next((project.characters.get(pk=pk) for pk, each in names if folded(each) == wanted), None)


def unused_name(project: Project, name: str) -> str:
    candidates = chain([name], (f"{name} ({copy})" for copy in count(2)))
    return next(candidate for candidate in candidates if not find_character(project, candidate))


def check_spelling(name: str) -> None:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise UserError(f"A character's name must have 1 to {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"The name {name!r} holds a line break or another control character.")


def check_name(project: Project, name: str, renaming: Character | None = None) -> None:
    check_spelling(name)
    holder = find_character(project, name)
    if holder and holder != renaming:
        raise UserError(f"There is already a character called {holder.name}.")
