"""The one way in which a person's timeline changes: an edit, saved with its author and a version check."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet

from annotations.answers import change_answers
from annotations.cuts import correct_cuts
from annotations.errors import UserError
from annotations.models import Stretch, Timeline, TimelineSlot, User, Video
from annotations.refusals import ConflictError, TooLargeError
from annotations.storing import NewSlot, put_slots, put_stretches, take_all, take_out
from annotations.teamwork.locks import check_editable
from annotations.timeline.changes import Contents

# Of an edit that is sent. Those that the server works out, such as an import, may be larger.
MAX_SLOTS_PER_EDIT = 30_000


@dataclass(frozen=True)
class Draft:
    """An edit yet to be saved. Its slots and stretches are unsaved rows that replace those of their keys."""

    label: str = ""
    put: Sequence[TimelineSlot | NewSlot] = ()
    stretches: Sequence[Stretch] = ()
    delete: Collection[UUID] = ()
    add_cuts: Collection[int] = ()
    remove_cuts: Collection[int] = ()
    give_answers: Collection[int] = ()
    withdraw_answers: Collection[int] = ()
    # None for an edit that was worked out inside the transaction that saves it.
    base_version: int | None = None
    key: UUID = field(default_factory=uuid4)
    blind: bool = True
    source: Timeline | None = None
    # Characters whose slots all go first: much quicker than naming each slot.
    clear: Collection[int] = ()
    # It follows from a change to the project's cast, and so reaches timelines that are others' too.
    recasts: bool = False
    # Who made the slots that it puts, which may be copies.
    made_by: Timeline.MadeBy = Timeline.MadeBy.PERSON
    # Its contents come from the history, and so may be as large as the edit that it undoes or redoes.
    replays: bool = False


def lock(timeline: Timeline) -> None:
    """Keeps other edits waiting until the transaction ends, and reads the version anew."""
    fields = ["version", "from_prediction", "maker", "status", "annotator"]
    timeline.refresh_from_db(fields=fields, from_queryset=Timeline.objects.select_for_update())


@transaction.atomic
def apply_edit(timeline: Timeline, author: User | None, draft: Draft) -> int:
    """Returns the edit's version. An edit whose key was saved before is not applied again."""
    lock(timeline)
    if saved := timeline.edits.filter(key=draft.key).first():
        return saved.version
    if timeline.kind == Timeline.Kind.PREDICTION:
        raise UserError("A run's prediction can't be edited.")
    check_editable(timeline, None if draft.recasts else author, bool(draft.add_cuts or draft.remove_cuts))

    rows: list[TimelineSlot | NewSlot | Stretch] = [*draft.put, *draft.stretches]
    keys = {row.key for row in rows} | set(draft.delete)
    if len(keys) < len(rows) + len(set(draft.delete)):
        raise UserError("The edit names one slot twice.")
    if draft.base_version is not None and not draft.replays and len(keys) > MAX_SLOTS_PER_EDIT:
        raise TooLargeError(f"One edit can add and remove at most {MAX_SLOTS_PER_EDIT:,} slots.")
    cleared = take_all(timeline.slots.filter(character__in=draft.clear)) if draft.clear else []
    slots = take_out(timeline.slots.all(), keys)
    before: Contents = {"slots": cleared + slots, "stretches": take_out(timeline.stretches.all(), keys)}
    lanes = {slot.character_id for slot in draft.put} | {stretch.state for stretch in draft.stretches}
    if draft.base_version is not None and draft.base_version != timeline.version:
        _check_version(timeline, draft.base_version, _touched(before) | lanes | set(map(str, keys)))
    _check_fit(timeline, rows, draft)
    _join_cast(timeline.video, {slot.character_id for slot in draft.put})

    after: Contents = {
        "slots": put_slots(timeline, draft.put),
        "stretches": put_stretches(timeline, draft.stretches),
    }
    _check_overlaps(timeline, draft)
    before["cuts"], after["cuts"] = correct_cuts(timeline.video, draft.add_cuts, draft.remove_cuts)
    if draft.give_answers or draft.withdraw_answers:
        given, withdrawn = draft.give_answers, draft.withdraw_answers
        before["answers"], after["answers"] = change_answers(timeline, given, withdrawn)

    timeline.version += 1
    timeline.from_prediction |= draft.source is not None
    timeline.maker = _maker_after(timeline, draft, before, after)
    timeline.save(update_fields=["version", "from_prediction", "maker"])
    timeline.edits.create(
        key=draft.key,
        version=timeline.version,
        author=author,
        label=draft.label,
        before=before,
        after=after,
        blind=draft.blind,
        source=draft.source,
    )
    return timeline.version


def _maker_after(timeline: Timeline, draft: Draft, before: Contents, after: Contents) -> str:
    """A model's slots stay a model's until a person changes one. Marking them as done is not that."""
    if draft.made_by == timeline.maker or draft.recasts:
        return timeline.maker
    if draft.made_by == Timeline.MadeBy.MODEL and timeline.slots.count() == len(after["slots"]):
        return draft.made_by
    was, now = (set(map(itemgetter("character", "start", "end"), side["slots"])) for side in (before, after))
    if was == now and not draft.give_answers:
        return timeline.maker
    return Timeline.MadeBy(timeline.maker).mixed_with(draft.made_by)


def _touched(contents: Contents) -> set[Any]:
    """Ids, and lanes: a character's id or a stretch's state. Cuts are a set, and so never clash."""
    slots = {value for slot in contents["slots"] for value in (slot["id"], slot["character"])}
    return slots | {value for stretch in contents["stretches"] for value in (stretch["id"], stretch["state"])}


def _check_version(timeline: Timeline, base_version: int, touched: set[Any]) -> None:
    """Edits that the sender hasn't seen are no obstacle if they kept to other lanes and slots."""
    unseen = timeline.edits.filter(version__gt=base_version).values_list("before", "after").iterator()
    if base_version > timeline.version or any(touched & _touched(side) for edit in unseen for side in edit):
        raise ConflictError("This lane was changed in another tab or by someone else in the meantime.")


def _check_fit(timeline: Timeline, rows: Sequence[TimelineSlot | NewSlot | Stretch], draft: Draft) -> None:
    video = timeline.video
    frames = video.frames or 0
    for row in rows:
        if not 0 <= row.start < row.end <= frames:
            raise UserError(
                f"A {'stretch' if isinstance(row, Stretch) else 'slot'} can't run from frame {row.start} to "
                f"{row.end}: it must end after it starts, within the {frames} frames of {video.name}."
            )
    for cut in draft.add_cuts:
        if not 0 < cut < frames:
            raise UserError(f"There can't be a cut at frame {cut}: cuts lie at frames 1 to {frames - 1}.")


def _join_cast(video: Video, characters: set[int]) -> None:
    """Whoever has a slot is in the video's cast, so that no slot is ever hidden."""
    if newcomers := characters - set(video.cast.values_list("pk", flat=True)):
        if not newcomers <= set(video.project.characters.values_list("pk", flat=True)):
            raise UserError("The edit names a character who is not in this project, or was deleted.")
        video.cast.add(*newcomers)


def _check_overlaps(timeline: Timeline, draft: Draft) -> None:
    if clash := _first_overlap(timeline.slots.all(), "character", {slot.character_id for slot in draft.put}):
        name = timeline.video.cast.get(pk=clash[0]).name
        raise UserError(f"Two slots of {name} would overlap at frame {clash[1]}.")
    if clash := _first_overlap(timeline.stretches.all(), "state", {each.state for each in draft.stretches}):
        raise UserError(f"Two {clash[0]} stretches would overlap at frame {clash[1]}.")


def _first_overlap(rows: QuerySet[Any], lane_field: str, lanes: set[Any]) -> tuple[Any, int] | None:
    """The lane and the frame. The rows are in order of lane, then of time."""
    spans = (
        rows.filter(**{f"{lane_field}__in": lanes}).values_list(lane_field, "start", "end") if lanes else ()
    )
    for (lane, _, end), (next_lane, next_start, _) in pairwise(spans):
        if lane == next_lane and next_start < end:
            return lane, next_start
    return None
