"""A stored timeline as the document that every format writes."""

from collections import defaultdict

from annotations.cuts import cuts_of
from annotations.formats.document import Appearance, Document, Lane, VideoFacts
from annotations.models import Character, Timeline, Video


def video_facts(video: Video) -> VideoFacts:
    return VideoFacts(video.name, video.clock(), video.width or 0, video.height or 0)


def document_of(timeline: Timeline, character: Character | None = None) -> Document:
    """A lane for everyone in the video's cast, in order of creation, or for one character."""
    video, cuts = timeline.video, cuts_of(timeline.video)
    found = defaultdict(list)
    slots = timeline.slots.filter(character=character) if character else timeline.slots.all()
    for owner, *fields in slots.values_list("character", *Appearance._fields):
        found[owner].append(Appearance(*fields))
    cast = [character] if character else cast_of(timeline)
    return Document(
        video_facts(video),
        [Lane(each.name, found[each.pk], colour=each.colour) for each in cast],
        timeline.coverage(),
        cuts.frames if cuts.cover_the_video else None,
        kind=timeline.kind,
        from_prediction=timeline.owes_to_a_run,
        made_by=timeline.made_by.value,
    )


def cast_of(timeline: Timeline) -> list[Character]:
    cast = {*timeline.video.cast.all(), *Character.objects.filter(pk__in=timeline.slots.values("character"))}
    return sorted(cast, key=lambda each: each.pk)
