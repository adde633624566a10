"""Bringing the stored groups up to date with an analysis that has got further.

Groups that nobody has touched come to be just the analysis's people. One that a user has named, ignored or
corrected only gains faces.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tracking.discovery.models import Appearance, Discovery
from tracking.engine.discovery.people import Person


def grow_groups(discovery: Discovery, people: Sequence[Person], new: Sequence[Appearance]) -> None:
    """`new` holds an unsaved row for each of the people's tracks that has none."""
    stored = list(Appearance.objects.filter(group__discovery=discovery).order_by("pk"))
    rows = {row.track: row for row in (*stored, *new)}
    touched = _touched(discovery, stored)
    held = {row.track for row in stored if row.origin_id in touched}
    before = {row.pk: _state(row) for row in stored}
    origins, homes = _continued(people, stored), _homes(stored)

    for place, person in enumerate(people):
        origin = origins.get(place)
        for track, seconds in zip(person.tracks.tolist(), person.seconds.tolist(), strict=True):
            row = rows.pop(track)
            row.seconds = seconds
            if track not in held:
                origin = origin or discovery.groups.create().pk
                row.origin_id, row.group_id = origin, homes.get(origin, origin)

    Appearance.objects.filter(pk__in=[row.pk for row in rows.values() if row.track not in held]).delete()
    # An upsert, since bulk_update takes seconds over a film's rows.
    changed = [row for row in stored if _state(row) != before[row.pk]]
    fields = ["group", "origin", "seconds"]
    Appearance.objects.bulk_create(changed, update_conflicts=True, update_fields=fields, unique_fields=["pk"])
    Appearance.objects.bulk_create(new)


def _state(row: Appearance) -> tuple[int, int, float]:
    return row.group_id, row.origin_id, row.seconds


def _touched(discovery: Discovery, stored: Sequence[Appearance]) -> set[int]:
    decided = discovery.groups.exclude(character=None, ignored=False).values_list("pk", flat=True)
    corrected = (row for row in stored if row.dropped or row.group_id != row.origin_id)
    return {*decided, *(group for row in corrected for group in (row.group_id, row.origin_id))}


def _continued(people: Sequence[Person], stored: Sequence[Appearance]) -> dict[int, int]:
    """By place in `people`: the largest proposed group that is mostly theirs, if there is one."""
    places = {track: place for place, person in enumerate(people) for track in person.tracks.tolist()}
    sizes = Counter(row.origin_id for row in stored)
    shared = Counter((places[row.track], row.origin_id) for row in stored if row.track in places)
    return {place: origin for (place, origin), n in reversed(shared.most_common()) if 2 * n > sizes[origin]}


def _homes(stored: Sequence[Appearance]) -> dict[int, int]:
    """For each proposed group, where most of its faces are after merges and splits."""
    counts = defaultdict[int, Counter[int]](Counter)
    for row in stored:
        counts[row.origin_id][row.group_id] += 1
    return {origin: groups.most_common(1)[0][0] for origin, groups in counts.items()}
