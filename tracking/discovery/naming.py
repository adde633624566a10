"""Making a character of a group, and taking that back."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from django.db import transaction

from annotations.cast import add_character, check_spelling, find_character, join_cast, leave_cast
from annotations.embeddings import compare_faces_soon, unpack
from annotations.errors import UserError
from annotations.faces import add_found_face
from annotations.models import Character, Face, Video
from annotations.retiring import delete_character
from tracking.discovery.models import Appearance, FaceGroup
from tracking.engine.discovery.matching import PICTURES, choose_pictures
from tracking.engine.types import Floats

# For a character who has pictures already. A season of episodes would otherwise give them hundreds.
FURTHER_PICTURES = 2


@transaction.atomic
def name_group(group: FaceGroup, who: Character | str) -> None:
    """A name that nobody has makes a new character, in this video's cast alone.

    If the group has made one already, and is their only group, it corrects that character's name.
    """
    group.refresh_from_db()
    video = group.discovery.video
    character = find_character(video.project, who) if isinstance(who, str) else who
    own = group.character if group.made_character else None
    if own and isinstance(who, str) and character in (None, own) and own.face_groups.count() == 1:
        check_spelling(who)
        Character.objects.filter(pk=own.pk).update(name=who)
        return
    if character and character == group.character:
        return
    if not group.appearances.filter(dropped=False).exists():
        raise UserError("This group has no faces left. Restore one, then name it.")
    unname_group(group)
    group.made_character = character is None
    group.joined_cast = not (character and video.cast.contains(character))
    group.character = character = character or add_character(video.project, str(who), video=video)
    group.ignored = False
    group.save()
    join_cast(character, video)
    known = character.faces.filter(box__isnull=False).exists()
    give_pictures(group, FURTHER_PICTURES if known else PICTURES)


@transaction.atomic
def unname_group(group: FaceGroup) -> None:
    """Takes back the pictures. What else naming did is undone only if nothing has come to rest on it."""
    group.refresh_from_db()
    if not (character := group.character):
        return
    take_pictures(list(group.appearances.all()))
    group.character = None
    group.save()
    fellows = character.face_groups.filter(discovery=group.discovery)
    if fellow := fellows.first():
        fellow.made_character |= group.made_character
        fellow.joined_cast |= group.joined_cast
        fellow.save()
    elif group.made_character and _is_unused(character):
        delete_character(character, None)
    elif group.joined_cast:
        with suppress(UserError):
            leave_cast(character, group.discovery.video)


def give_pictures(group: FaceGroup, count: int) -> None:
    """Gives the group's character up to `count` more pictures, if it has a character."""
    rows, discovery = list(group.appearances.filter(dropped=False)), group.discovery
    if not (group.character and rows):
        return
    picks = [place for place in choose_pictures(*faces_and_qualities(rows)) if not rows[place].face_id]
    # Clearest first, since the first picture is the portrait.
    for row in (rows[place] for place in sorted(picks[:count])):
        # The user has given this very face another name, and their word stands.
        with suppress(UserError):
            # The track's embedding is of several views, and so better than the picture's own would be.
            known = {
                "left": row.left,
                "top": row.top,
                "embedding": row.embedding,
                "embedder": discovery.embedder,
            }
            picture = row.picture_in(discovery.folder)
            row.face = add_found_face(group.character, discovery.video, row.frame, picture, row.box, **known)
            row.save(update_fields=["face"])


def complete_pictures(group: FaceGroup) -> None:
    """For a group that was named while only the video's opening had been analysed."""
    assert group.character
    known = group.character.faces.filter(box__isnull=False).count()
    give_pictures(group, max(PICTURES - known, FURTHER_PICTURES))


def take_pictures(rows: Sequence[Appearance]) -> int:
    """Deletes the pictures that were made from `rows`, and says how many there were."""
    faces = list(Face.objects.filter(pk__in=[row.face_id for row in rows if row.face_id]))
    for face in faces:
        compare_faces_soon(face.character.project)
        face.delete()
    return len(faces)


def faces_and_qualities(rows: Sequence[Appearance]) -> tuple[Floats, Floats]:
    return unpack([row.embedding for row in rows]), np.array([row.quality for row in rows], np.float32)


def _is_unused(character: Character) -> bool:
    faces, videos = Face.with_binned.filter(character=character), Video.with_binned.filter(cast=character)
    return not (faces.exists() or character.slots.exists() or videos.count() > 1)
