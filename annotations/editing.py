"""The one way in which a person's timeline changes: an edit, saved with its author and a version check."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db import transaction

from annotations.errors import UserError
from annotations.models import Timeline, TimelineSlot, User
from annotations.refusals import ConflictError, TooLargeError

# SQLite takes 32,766 values in one query.
MAX_SLOTS_PER_EDIT = 30_000


@transaction.atomic
def apply_edit(
    timeline: Timeline,
    author: User | None,
    key: UUID,
    base_version: int,
    put: Sequence[TimelineSlot],
    delete: Collection[UUID],
) -> int:
    """Adds or replaces the unsaved slots in `put` and removes those in `delete`. Returns the edit's version.

    An edit whose `key` was saved before is not applied again, so a sender that is unsure can repeat it.
    """
    timeline.refresh_from_db()
    if saved := timeline.edits.filter(key=key).first():
        return saved.version
    if timeline.kind == Timeline.Kind.PREDICTION:
        raise UserError("A run's prediction can't be edited.")

    keys = {slot.key for slot in put} | set(delete)
    if len(keys) < len(put) + len(set(delete)):
        raise UserError("The edit names one slot twice.")
    if len(keys) > MAX_SLOTS_PER_EDIT:
        raise TooLargeError(f"One edit or import can add and remove at most {MAX_SLOTS_PER_EDIT:,} slots.")
    replaced = timeline.slots.filter(key__in=keys)
    before = [_record(slot) for slot in replaced]
    after = [_record(slot) for slot in put]
    _check_version(timeline, base_version, {slot["character"] for slot in before + after}, keys)
    _check_fit(timeline, put)

    replaced.delete()
    for slot in put:
        slot.timeline = timeline
    TimelineSlot.objects.bulk_create(put)
    _check_overlaps(timeline, {slot.character_id for slot in put})

    timeline.version += 1
    timeline.save(update_fields=["version"])
    timeline.edits.create(key=key, version=timeline.version, author=author, before=before, after=after)
    return timeline.version


def _record(slot: TimelineSlot) -> dict[str, Any]:
    return {"id": str(slot.key), "character": slot.character_id, "start": slot.start, "end": slot.end}


def _check_version(timeline: Timeline, base_version: int, lanes: set[int], keys: set[UUID]) -> None:
    """Edits that the sender hasn't seen are no obstacle if they kept to other lanes and slots."""
    unseen = timeline.edits.filter(version__gt=base_version)
    touched = (slot for edit in unseen for slot in edit.before + edit.after)
    clash = any(slot["character"] in lanes or UUID(slot["id"]) in keys for slot in touched)
    if clash or base_version > timeline.version:
        raise ConflictError("This lane was changed in another tab or by someone else in the meantime.")


def _check_fit(timeline: Timeline, slots: Sequence[TimelineSlot]) -> None:
    video = timeline.video
    cast = set(video.project.characters.values_list("pk", flat=True))
    for slot in slots:
        if slot.character_id not in cast:
            raise UserError("The edit names a character who is not in this project, or was deleted.")
        if not 0 <= slot.start < slot.end <= (video.frames or 0):
            raise UserError(
                f"A slot can't run from frame {slot.start} to {slot.end}: "
                f"it must end after it starts, within the {video.frames} frames of {video.name}."
            )


def _check_overlaps(timeline: Timeline, lanes: set[int]) -> None:
    slots = timeline.slots.filter(character__in=lanes).values_list("character__name", "start", "end")
    for (name, _, end), (next_name, next_start, _) in pairwise(slots):
        if name == next_name and next_start < end:
            raise UserError(f"Two slots of {name} would overlap at frame {next_start}.")
