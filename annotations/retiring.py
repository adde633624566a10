"""Merging a character into another, or deleting them."""

from typing import NamedTuple

from django.db import transaction

from annotations.cast import characters_merged
from annotations.embeddings import compare_faces_soon
from annotations.errors import UserError
from annotations.models import Character, Face, Timeline, User, Video
from annotations.reassigning import reassign_character


class Belongings(NamedTuple):
    faces: int
    slots: int
    predicted_slots: int
    videos: int
    """Those that hold any of the slots."""


def belongings(character: Character) -> Belongings:
    """What a merge would move, and deleting would remove."""
    slots = character.slots.all()
    predicted = slots.filter(timeline__kind=Timeline.Kind.PREDICTION).count()
    videos = slots.order_by().values("timeline__video").distinct().count()
    faces = Face.with_binned.filter(character=character).count()
    return Belongings(faces, slots.count() - predicted, predicted, videos)


@transaction.atomic
def merge_characters(old: Character, new: Character, author: User | None) -> None:
    """`new` keeps their name, colour, key and portrait, and gains all else that `old` had."""
    old.refresh_from_db()
    new.refresh_from_db()
    if old == new or old.project_id != new.project_id:
        raise UserError(f"{old.name} can only be merged into another character of the same project.")
    new.portrait, new.regular = new.shown_face, new.regular or old.regular
    new.save(update_fields=["portrait", "regular"])
    new.videos.add(*Video.with_binned.filter(cast=old))
    Face.with_binned.filter(character=old).update(character=new)
    Face.with_binned.filter(character=new, looks_like=new).update(looks_like=None)
    reassign_character(old, new, author)
    characters_merged.send(Character, old=old, new=new)
    old.delete()
    compare_faces_soon(new.project)


@transaction.atomic
def delete_character(character: Character, author: User | None) -> None:
    reassign_character(character, None, author)
    character.delete()
    compare_faces_soon(character.project)
