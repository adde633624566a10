"""Finding where some characters are on screen and others are not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotations.errors import UserError
from annotations.models import Character
from tracking.overview.digests import stored_presence
from tracking.overview.scope import Scope

COLUMNS = ("video", "start", "end", "start_seconds", "end_seconds")


@dataclass(frozen=True, eq=False)
class Found:
    """A row of COLUMNS for each result, in the order of the videos and then of time."""

    table: NDArray[np.float64]

    @property
    def seconds(self) -> float:
        return round(float((self.table[:, 4] - self.table[:, 3]).sum()), 3)

    def results(self, which: slice = slice(None)) -> Iterator[dict[str, Any]]:
        for row in self.table[which].round(6).tolist():
            yield dict(zip(COLUMNS, [*map(int, row[:3]), *row[3:]], strict=True))


def search(
    scope: Scope, present: Sequence[Character], absent: Sequence[Character] = (), shortest: float = 0
) -> Found:
    """Takes out of `scope` each video whose timeline can't tell."""
    for character in (*present, *absent):
        if character.project_id != scope.project.pk:
            raise UserError(f"{character.name} is not in {scope.project.name}.")
        if character in present and character in absent:
            raise UserError(f"{character.name} can't be both on screen and not.")
    wanted, unwanted = {each.pk for each in present}, {each.pk for each in absent}
    casts = set(
        Character.videos.through.objects.filter(character__in=wanted | unwanted).values_list(
            "video", "character"
        )
    )
    tables = [np.empty((0, len(COLUMNS)))]
    for entry, source, (sought, *arrays) in scope.read("sought", "characters", "edges", "times", "shown"):
        # Someone outside a video's cast is not in it, whoever was looked for.
        unknown = [
            each
            for each in ((*present, *absent) if source.counted_seconds else absent)
            if sought is not None and each.pk not in sought and (entry.id, each.pk) in casts
        ]
        if unknown:
            cause = (
                "Its run did not look for" if source.counted_seconds else "Nothing is marked done to rule out"
            )
            scope.leave_out(entry, f"{cause} {unknown[0].name}.")
        elif wanted.issubset(arrays[0]):
            presence = stored_presence(*arrays)
            ends = presence.find(wanted, unwanted)
            video = np.full((len(ends), 1), entry.id)
            tables.append(np.concatenate([video, presence.edges[ends], presence.times[ends]], axis=1))
    table = np.concatenate(tables)
    return Found(table[(table[:, 4] - table[:, 3]).round(6) >= shortest])
