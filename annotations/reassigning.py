"""What merging or deleting a character does to timelines."""

from uuid import UUID

from django.db import transaction
from django.db.models import F, TextField
from django.db.models.functions import Cast, Concat

from annotations.contents import records, slot_rows
from annotations.editing import Draft, apply_edit
from annotations.models import Character, Edit, Timeline, User
from annotations.models.timelines import MAX_LABEL_LENGTH
from annotations.timeline.changes import without_overlaps


@transaction.atomic
def reassign_character(old: Character, new: Character | None, author: User | None) -> None:
    """Gives `old`'s slots to `new` in every timeline, or deletes them. Call it before deleting `old`."""
    for timeline in Timeline.objects.filter(slots__character=old).distinct():
        _reassign_slots(timeline, old, new, author)
    Timeline.objects.filter(subject=old).update(subject=new)
    if new:
        _reassign_history(old, new)


def _reassign_slots(timeline: Timeline, old: Character, new: Character | None, author: User | None) -> None:
    rows = timeline.slots.filter(character__in=[old, new] if new else [old])
    before = records(rows, "confidence", "evidence")
    after = without_overlaps(slot | {"character": new.pk} for slot in before) if new else []
    put = slot_rows(after)
    if timeline.kind == Timeline.Kind.PREDICTION:
        rows.delete()
        for row, slot in zip(put, after, strict=True):
            row.timeline, row.confidence, row.evidence = timeline, slot["confidence"], slot["evidence"]
        timeline.slots.bulk_create(put)
        timeline.video.cast.add(*{row.character_id for row in put})
        Timeline.objects.filter(pk=timeline.pk).update(version=F("version") + 1)
    else:
        label = f"Merge {old.name} into {new.name}" if new else f"Delete {old.name}"
        delete = {UUID(slot["id"]) for slot in before} - {row.key for row in put}
        apply_edit(timeline, author, Draft(label[:MAX_LABEL_LENGTH], put, delete=delete, recasts=True))


def _reassign_history(old: Character, new: Character) -> None:
    """Else restoring a version from before the merge would drop the slots that were `old`'s."""
    # Everyone waits meanwhile, so the database sets aside most edits without parsing them.
    text = Concat(*(Cast(side, TextField()) for side in ("before", "after")))
    edits = Edit.objects.filter(timeline__video__project=old.project_id).alias(text=text)
    for edit in edits.filter(text__contains=f'"character": {old.pk}'):
        slots = [slot for slot in edit.before["slots"] + edit.after["slots"] if slot["character"] == old.pk]
        for slot in slots:
            slot["character"] = new.pk
        if slots:
            edit.save(update_fields=["before", "after"])
