"""Correcting the groups. A character's pictures follow: none stays that came from a face that has left."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from annotations.errors import UserError
from tracking.discovery.models import Appearance, FaceGroup
from tracking.discovery.naming import give_pictures, take_pictures, unname_group
from tracking.engine.discovery.matching import PICTURES


@transaction.atomic
def ignore_group(group: FaceGroup, ignored: bool) -> None:
    if ignored:
        unname_group(group)
    group.ignored = ignored
    group.save(update_fields=["ignored"])


@transaction.atomic
def move_faces(group: FaceGroup, faces: Collection[int]) -> None:
    """Brings faces from the video's other groups. A merge brings all of a group's."""
    _change(
        _rows(Appearance.objects.filter(group__discovery=group.discovery), faces).exclude(group=group), group
    )


@transaction.atomic
def split_group(group: FaceGroup, faces: Collection[int]) -> FaceGroup:
    rows, new = _rows(group.appearances.all(), faces), group.discovery.groups.create()
    _change(rows, new)
    return new


@transaction.atomic
def drop_faces(group: FaceGroup, faces: Collection[int], dropped: bool) -> None:
    _change(_rows(group.appearances.all(), faces).exclude(dropped=dropped), group, dropped=dropped)


def _rows(among: QuerySet[Appearance], faces: Collection[int]) -> QuerySet[Appearance]:
    rows = among.filter(pk__in=faces)
    if rows.count() < len(set(faces)):
        raise UserError("Some of those faces are elsewhere. They may have been moved in another tab.")
    return rows


def _change(rows: QuerySet[Appearance], target: FaceGroup, **fields: bool) -> None:
    target.refresh_from_db()
    # Faces that go to another group of the same character stay that character's pictures.
    lost = {
        source: take_pictures(list(rows.filter(group=source)))
        for source in FaceGroup.objects.filter(pk__in=rows.values("group"), character__isnull=False)
        if source == target or source.character != target.character
    }
    was_empty = not target.appearances.filter(dropped=False).exists()
    rows.update(group=target, **fields)
    for source, count in lost.items():
        give_pictures(source, count)
    if was_empty:
        give_pictures(target, PICTURES)
