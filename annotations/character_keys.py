"""Each character's key. No two in one video's cast share one, so a project may have more people than keys."""

from django.db.models import Exists, OuterRef, QuerySet

from annotations.errors import UserError
from annotations.models import Character

# Those that the editor leaves free, in the order that they are given out. The signs that are easiest to tell
# apart come first, and the accents, which many keyboards type only before a letter, not at all.
KEYS = "1234567890QWETYHZ/\\!@#$%&*{}_|;:'\""


def ensure_key(character: Character) -> None:
    """Gives a key to a character who has none, or whose own is taken in a cast that they have joined."""
    taken = set(_fellows(character).values_list("key", flat=True))
    if character.key and character.key not in taken:
        return
    in_project = set(character.project.characters.values_list("key", flat=True))
    # One that nobody has can stay the same in every video.
    _save(character, min((key for key in KEYS if key not in taken), key=in_project.__contains__, default=""))


def set_key(character: Character, key: str) -> None:
    """Whoever has the key in one of the character's videos gets the character's old key in exchange."""
    key, old = key.upper(), character.key
    if key not in ("", *KEYS):
        raise UserError(f"{key} is not free. A character's key is one of {' '.join(KEYS)}")
    _save(character, key)
    for holder in _fellows(character).filter(key=key).exclude(key=""):
        _save(holder, old)
        ensure_key(holder)


def _fellows(character: Character) -> QuerySet[Character]:
    # One video in common is enough, and a series has hundreds.
    shared = Character.videos.through.objects.filter(character=OuterRef("pk"), video__cast=character)
    return character.project.characters.filter(Exists(shared)).exclude(pk=character.pk)


def _save(character: Character, key: str) -> None:
    character.key = key
    character.save(update_fields=["key"])
