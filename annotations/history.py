"""What a timeline's edits add up to, and going back to an earlier state."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction

from annotations.contents import records, slot_rows, stretch_rows
from annotations.editing import Draft, apply_edit, lock
from annotations.errors import UserError
from annotations.models import Timeline, User
from annotations.timeline.changes import Change, net_change, without_overlaps


def change_between(timeline: Timeline, since: int, until: int) -> Change:
    for version in (since, until):
        if not 0 <= version <= timeline.version:
            raise UserError(f"There is no version {version}: the latest is {timeline.version}.")
    edits = timeline.edits.filter(version__gt=since, version__lte=until).order_by("version")
    return net_change(map(Change._make, edits.values_list("before", "after").iterator()))


def replaying(timeline: Timeline, draft: Draft, version: int, backwards: bool) -> Draft:
    """The draft, filled with what the edit of that version did, or with what takes that back."""
    change = change_between(timeline, version - 1, version)
    old, new = reversed(change) if backwards else change
    left, kept = ({each["id"] for each in side["slots"] + side["stretches"]} for side in (old, new))
    return replace(
        draft,
        put=slot_rows(new["slots"]),
        stretches=stretch_rows(new["stretches"]),
        delete=[UUID(key) for key in left - kept],
        add_cuts=new["cuts"],
        remove_cuts=old["cuts"],
        give_answers=new["answers"],
        withdraw_answers=old["answers"],
        replays=True,
    )


@transaction.atomic
def restore(timeline: Timeline, author: User | None, version: int) -> int:
    """Brings back that version as a new edit, so that nothing is lost. Deleted characters stay deleted."""
    lock(timeline)
    then, since = change_between(timeline, version, timeline.version)
    now = {slot["id"]: slot for slot in records(timeline.slots.all())}
    newer = {slot["id"] for slot in since["slots"]}
    cast = set(timeline.video.project.characters.values_list("pk", flat=True))
    # Characters who were merged since may have been on screen together.
    wanted = without_overlaps(
        [slot for key, slot in now.items() if key not in newer]
        + [slot for slot in then["slots"] if slot["character"] in cast]
    )
    kept = {each["id"] for each in wanted + then["stretches"]}
    present = now.keys() | {stretch["id"] for stretch in since["stretches"]}
    draft = Draft(
        f"Restore version {version}",
        put=slot_rows(slot for slot in wanted if slot != now.get(slot["id"])),
        stretches=stretch_rows(then["stretches"]),
        delete=[UUID(key) for key in present - kept],
        add_cuts=then["cuts"],
        remove_cuts=since["cuts"],
        give_answers=then["answers"],
        withdraw_answers=since["answers"],
    )
    return apply_edit(timeline, author, draft)
