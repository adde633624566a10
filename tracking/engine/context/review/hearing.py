"""Taking a person's statements in turn. Each goes to its own window, and a new face to all."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming.survey import Survey
from tracking.engine.context.review.claims import Claim, Hint, RangeClaim, TrackClaim, track_at
from tracking.engine.context.review.namers import NewFaces
from tracking.engine.context.review.panel import Panel
from tracking.engine.context.review.sitting import Sitting
from tracking.engine.types import Answer, Pin, Statement

MOST_KEPT = 8


@dataclass(frozen=True)
class Standing:
    """The whole film, after some statements."""

    statements: tuple[Statement, ...]
    cast: tuple[int, ...]
    faces: NewFaces
    sittings: tuple[Sitting, ...]


class Hearing:
    def __init__(self, survey: Survey, cast: Sequence[int], panels: list[Panel]) -> None:
        self._survey, self._panels = survey, panels
        self._opening = Standing((), tuple(cast), (), tuple(panel.opening for panel in panels))
        self._kept: deque[Standing] = deque(maxlen=MOST_KEPT)
        self._track_of = cache(
            lambda pin: track_at(survey.analysis, pin.frame, np.array(pin.box, np.float32))
        )

    def after(self, statements: Sequence[Statement]) -> Standing:
        """It goes on from a recent standing where it can. A track's last name withdraws the earlier ones."""
        tracks = [self._track_of(one) if isinstance(one, Pin) else None for one in statements]
        last = {track: number for number, track in enumerate(tracks)}
        wanted = tuple(
            one
            for number, one in enumerate(statements)
            if isinstance(one, Answer) or last[tracks[number]] == number
        )
        known = (one for one in self._kept if wanted[: len(one.statements)] == one.statements)
        standing = max(known, key=lambda one: len(one.statements), default=self._opening)
        for one in wanted[len(standing.statements) :]:
            standing = replace(standing, statements=(*standing.statements, one))
            standing = self._pin(standing, one) if isinstance(one, Pin) else self._answer(standing, one)
            self._kept.append(standing)
        return standing

    def _answer(self, standing: Standing, answer: Answer) -> Standing:
        if answer.character not in standing.cast:
            return standing
        claim = RangeClaim(standing.cast.index(answer.character), answer.frames, answer.present)
        reached = [window for window, panel in enumerate(self._panels) if panel.reaches(answer.frames)]
        return self._tell(standing, dict.fromkeys(reached, claim))

    def _pin(self, standing: Standing, pin: Pin) -> Standing:
        """Someone with no picture is nobody that naming knows, until a track of theirs shows a face."""
        if (track := self._track_of(pin)) is None:
            return standing
        if adds_face := self._adds_face(standing, pin, track):
            cast = tuple(dict.fromkeys([*standing.cast, pin.character]))
            standing = replace(
                standing, cast=cast, faces=(*standing.faces, (cast.index(pin.character), track))
            )
        place = standing.cast.index(pin.character) if pin.character in standing.cast else NOBODY
        own = next(window for window, panel in enumerate(self._panels) if track < panel.tracks.stop)
        local, hinted = (
            track - self._panels[own].tracks.start,
            set(range(len(self._panels)) if adds_face else ()),
        )
        # A claim that goes against its window is put to the vote there.
        if standing.sittings[own].shown.names[local] != place:
            hinted.discard(own)
        standing = self._tell(standing, {own: TrackClaim(local, place)})
        return self._tell(standing, dict.fromkeys(hinted, Hint(place)))

    def _adds_face(self, standing: Standing, pin: Pin, track: int) -> bool:
        """Someone who was recognised already has faces from all over the film, and one more adds little."""
        if pin.character == NOBODY or not self._survey.analysis.tracks["face"][track].any():
            return False
        recognised = self._survey.in_video | {place for place, _ in standing.faces}
        return pin.picture or pin.character not in (standing.cast[place] for place in recognised)

    def _tell(self, standing: Standing, news: Mapping[int, Claim | Hint]) -> Standing:
        sittings = list(standing.sittings)
        for window, heard in news.items():
            sittings[window] = self._panels[window].hear(sittings[window], heard, standing.faces)
        return replace(standing, sittings=tuple(sittings))
