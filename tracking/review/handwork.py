"""What a person has settled in a correction, which no answer spreads into and no question asks about."""

from collections import defaultdict
from operator import itemgetter

from annotations.models import Timeline
from annotations.timeline.changes import Record
from annotations.timeline.slots import Slot, merge


class Handwork:
    """The slots that they have drawn, changed or deleted, and the stretches that are done or unsure."""

    def __init__(self, timeline: Timeline) -> None:
        touched = [slot for change in _edits_by_hand(timeline) for side in change for slot in side]
        self.slot_ids = {slot["id"] for slot in touched}
        self._stretches = list(map(Slot._make, timeline.stretches.values_list("start", "end")))
        self._frames = defaultdict(list)
        for slot in touched:
            self._frames[slot["character"]].append(Slot(slot["start"], slot["end"]))

    def frames(self, character: int) -> list[Slot]:
        return merge(self._stretches + self._frames[character])


def _edits_by_hand(timeline: Timeline) -> list[list[list[Record]]]:
    """The slots before and after each, but for those that were undone. The first edit copies the run."""
    edits = timeline.edits.filter(version__gt=1).exclude(before__has_key="answers").order_by("version")
    kept: list[list[list[Record]]] = []
    for sides in edits.values_list("before", "after"):
        before, after = (sorted(side["slots"], key=itemgetter("id")) for side in sides)
        if kept and kept[-1] == [after, before]:
            kept.pop()
        elif before != after:
            kept.append([before, after])
    return kept
