"""Files into a timeline: whose lane each name fills, and the one edit that fills them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final, Literal, NamedTuple
from uuid import uuid4

from django.db import transaction

from annotations.cast import add_character, check_spelling, unused_name
from annotations.contents import stretches_of
from annotations.cuts import cuts_of
from annotations.editing import Draft, apply_edit, lock
from annotations.errors import UserError
from annotations.exchange import video_facts
from annotations.formats.document import Appearance, Document, Lane, folded, in_order, likeness
from annotations.formats.reading import Reading
from annotations.models import Character, Timeline, User, Video
from annotations.models.projects import MAX_TAG_LENGTH, MAX_TAGS
from annotations.models.timelines import MAX_NOTE_LENGTH
from annotations.storing import NewSlot
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, intersect, merge

SKIP: Final = "skip"
# By `key_of` a lane: a character's id, None for a new character, or SKIP.
Choices = Mapping[str, int | Literal["skip"] | None]


def key_of(lane: Lane) -> str:
    return lane.name if lane.number is None else str(lane.number)


class Proposal(NamedTuple):
    character: int | None
    by_place: bool


def propose(video: Video, lanes: Iterable[Lane]) -> dict[str, Proposal]:
    """Each lane goes to the character of its name or, if it has only a number, of that place in the cast."""
    everyone = video.project.characters.values_list("pk", "name")
    by_name = {spell(name): pk for spell in (likeness, folded) for pk, name in everyone}
    by_place: dict[int | None, int] = dict(enumerate(video.cast.values_list("pk", flat=True)))

    def proposal(lane: Lane) -> Proposal:
        named = by_name.get(folded(lane.name)) or by_name.get(likeness(lane.name))
        placed = by_place.get(lane.number) if lane.nameless and not named else None
        return Proposal(named or placed, by_place=placed is not None)

    return {key_of(lane): proposal(lane) for lane in lanes}


def import_files(
    timeline: Timeline, author: User | None, files: Mapping[str, bytes], chosen: Choices | None = None
) -> int:
    return import_document(
        timeline, author, Reading.of(files, video_facts(timeline.video)).document(), chosen
    )


@transaction.atomic
def import_document(
    timeline: Timeline,
    author: User | None,
    document: Document,
    chosen: Choices | None = None,
    done: bool = True,
    told: str = Timeline.MadeBy.UNSTATED,
) -> int:
    """Replaces the lanes that the document holds, as one edit, whose version it returns.

    With `done`, a document that doesn't say what it covers is taken to cover the whole video.
    `told` is who made it, if it doesn't say.
    """
    lock(timeline)
    video = timeline.video
    lanes = _lanes_by_character(video, document, chosen or {})
    if not lanes:
        raise UserError("Every name is skipped, so there is nothing to import.")
    video.cast.add(*lanes)
    put = [
        NewSlot(uuid4(), character.pk, each.start, each.end, each.note, each.tags)
        for character, appearances in lanes.items()
        for each in appearances
    ]
    _check_remarks(put)
    replaced, stretches, delete = [each.pk for each in lanes], [], []
    whole_cast = not video.cast.exclude(pk__in=replaced).exists()
    own = timeline.coverage()
    if (coverage := _coverage(own, document.coverage, done, whole_cast)) != own:
        stretches = stretches_of(coverage)
        delete = list(timeline.stretches.values_list("key", flat=True))
    # Cuts that someone has corrected stand.
    present = set((stored := cuts_of(video)).frames)
    cuts = present if document.cuts is None or stored.corrected else set(document.cuts)
    if document.from_prediction:
        Timeline.objects.filter(pk=timeline.pk).update(from_prediction=True)
    made_by = Timeline.MadeBy(document.stated_maker or told)
    _name_the_maker(timeline, put, made_by)
    draft = Draft(
        "Import", put, stretches, delete, cuts - present, present - cuts, clear=replaced, made_by=made_by
    )
    return apply_edit(timeline, author, draft)


def _lanes_by_character(
    video: Video, document: Document, chosen: Choices
) -> dict[Character, list[Appearance]]:
    """Adds the characters who are new. Several names may go to one character, but not several CFIV tables."""
    cast = {character.pk: character for character in video.project.characters.all()}
    colours = {character.colour for character in cast.values()}
    proposed = propose(video, document.lanes)
    if unknown := chosen.keys() - proposed.keys():
        raise UserError(f"A character is chosen for {min(unknown)!r}, which is not in what is imported.")
    matched: dict[Character, list[Lane]] = defaultdict(list)
    for lane in document.lanes:
        choice = chosen.get(key_of(lane), proposed[key_of(lane)].character)
        if choice == SKIP:
            continue
        if choice is None:
            check_spelling(lane.name)
            colour = None if lane.colour in colours else lane.colour
            character = add_character(video.project, unused_name(video.project, lane.name), colour, video)
            colours.add(character.colour)
        elif choice in cast:
            character = cast[choice]
        else:
            raise UserError(f"The character chosen for {lane.name} is not in this project.")
        if matched[character] and lane.number is not None:
            first = matched[character][0].number
            raise UserError(f"{first}.csv and {lane.number}.csv would both go to {character.name}.")
        matched[character].append(lane)
    return {
        character: in_order(each for lane in lanes for each in lane.appearances)
        if len(lanes) > 1
        else list(lanes[0].appearances)
        for character, lanes in matched.items()
    }


def _name_the_maker(timeline: Timeline, put: Iterable[NewSlot], made_by: Timeline.MadeBy) -> None:
    """Importing the very same slots again, with their maker, says what the first import left open."""
    if timeline.maker == Timeline.MadeBy.UNSTATED != made_by:
        present = set(timeline.slots.values_list("character", "start", "end"))
        if present == {(slot.character_id, slot.start, slot.end) for slot in put}:
            Timeline.objects.filter(pk=timeline.pk).update(maker=made_by)


def _check_remarks(slots: Iterable[NewSlot]) -> None:
    """What the editor could not save again."""
    for slot in slots:
        if len(slot.note) > MAX_NOTE_LENGTH:
            raise UserError(
                f"The note at frame {slot.start} is over the limit of {MAX_NOTE_LENGTH:,} letters."
            )
        if slot.tags and (
            len(slot.tags) > MAX_TAGS or not all(0 < len(tag.strip()) <= MAX_TAG_LENGTH for tag in slot.tags)
        ):
            raise UserError(
                f"The slot at frame {slot.start} may have {MAX_TAGS} tags, "
                f"of 1 to {MAX_TAG_LENGTH} letters each."
            )


def _coverage(own: Coverage, stated: Coverage | None, done: bool, whole_cast: bool) -> Coverage:
    """A lane that its file calls unfinished must not pass for finished under the annotator's marks."""
    unmarked = not (own.done or own.unsure)
    if stated is None:
        return replace(own, done=[Slot(0, own.frames)]) if unmarked and done else own
    if unmarked or whole_cast:
        return stated
    both = intersect(own.done, stated.done) if own.done and stated.done else own.done or stated.done
    return Coverage(own.frames, both, merge(own.unsure + stated.unsure))
