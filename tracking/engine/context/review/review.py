"""One analysed video and cast, ready to be named under whatever a person says."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from tracking.engine import arrays
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.drawing import box_tracks
from tracking.engine.context.naming.namer import Namer
from tracking.engine.context.naming.part import Naming
from tracking.engine.context.naming.presence import slots_of, track_spans
from tracking.engine.context.naming.weights import WEIGHTS, Weights
from tracking.engine.context.review import questions
from tracking.engine.context.review.basis import Basis
from tracking.engine.context.review.claims import Claim, RangeClaim, TrackClaim, honour, track_at
from tracking.engine.context.review.explaining import explain
from tracking.engine.context.review.panel import Panel
from tracking.engine.reasons import Reasons
from tracking.engine.references import References
from tracking.engine.task import Task
from tracking.engine.types import NO_PEOPLE, Answer, Pin, Question, Result, Statement

QUESTIONS_A_MINUTE, FEWEST_QUESTIONS = 20, 20


class Review:
    """Keep one between answers: it remembers its work, and redoes only the minutes around a new one."""

    def __init__(
        self,
        analysis: Analysis,
        cast: Sequence[int],
        references: References,
        weights: Weights,
        pinned: Mapping[int, int] | None = None,
    ) -> None:
        """`pinned` gives tracks their places in the cast."""
        self._analysis, self._cast, self._weights = analysis, list(cast), weights
        self.basis = Basis(analysis, self._cast, references, pinned or {})
        self._pictures, self._panels = len(references.owners), []
        if len(analysis):
            spans = track_spans(analysis)
            parts = Namer(analysis, references).parts(weights, pinned)
            self._panels = [Panel(part, weights, spans[part.window.span]) for part in parts]

    @classmethod
    def of(cls, task: Task, analysis: Analysis) -> "Review":
        """A face that was labelled in this video pins its own track."""
        pinned = {}
        for place, pictures in enumerate(task.cast.values()):
            for frame, box in filter(None, (picture.seen_at for picture in pictures if len(analysis))):
                if (track := track_at(analysis, frame, np.array(box, np.float32) / task.size)) is not None:
                    pinned[track] = place
        return cls(
            analysis, list(task.cast), task.references, WEIGHTS.for_models(task.toolkit.choice), pinned
        )

    def result(self, statements: Sequence[Statement] = ()) -> Result:
        """Slots, boxes and reasons that agree with every statement, or with the later of two that clash."""
        result = Result({who: [] for who in self._cast}, notes=[] if self._panels else [NO_PEOPLE])
        if self._panels:
            claims = self._claims(statements)
            parts = [panel.naming(own) for panel, own in zip(self._panels, claims, strict=True)]
            naming = Naming.joined(parts)
            for place, who in enumerate(self._cast):
                result.slots[who] = slots_of(self._analysis, naming, place, self._weights)
            result.tracks = box_tracks(self._analysis, naming, self._cast)
            result.reasons = Reasons(arrays.join(list(map(self._explain, self._panels, claims, parts))))
        for who in self._cast:
            own = [one for one in statements if isinstance(one, Answer) and one.character == who]
            result.slots[who] = honour(result.slots[who], own)
        return result

    def questions(self, statements: Sequence[Statement], result: Result) -> list[Question]:
        """The most valuable first. `result` is that of the same statements."""
        rows = [questions.stretches(self._analysis, result.slots[who]) for who in self._cast]
        starts = [0, *(panel.spans[0, 0] for panel in self._panels[1:]), self._analysis.clock.frames]
        shown, asked = set(result.tracks.track.tolist()), []
        for panel, claims, (start, end) in zip(
            self._panels, self._claims(statements), pairwise(starts), strict=False
        ):
            here = [own[(own[:, 0] >= start) & (own[:, 0] < end)] for own in rows]
            for worth, place, frames, track in questions.weigh(panel, claims, panel.naming(claims), here):
                track = None if track is None else track + panel.part.window.span.start
                asked.append((-worth, Question(self._cast[place], frames, track if track in shown else None)))
        most = max(FEWEST_QUESTIONS, round(QUESTIONS_A_MINUTE * self._analysis.clock.duration / 60))
        return [question for _, question in sorted(asked, key=lambda entry: entry[0])[:most]]

    def _claims(self, statements: Sequence[Statement]) -> list[tuple[Claim, ...]]:
        """Each window's. A character with no picture is nobody that naming knows."""
        places = {who: place for place, who in enumerate(self._cast)}
        claims: list[list[Claim]] = [[] for _ in self._panels]
        for one in statements if self._panels else ():
            track = (
                track_at(self._analysis, one.frame, np.array(one.box, np.float32))
                if isinstance(one, Pin)
                else None
            )
            for panel, own in zip(self._panels, claims, strict=True):
                span = panel.part.window.span
                if track is not None and span.start <= track < span.stop:
                    local = track - span.start
                    own[:] = [old for old in own if not (isinstance(old, TrackClaim) and old.track == local)]
                    own.append(TrackClaim(local, places.get(one.character, NOBODY)))
                elif isinstance(one, Answer) and one.character in places and panel.reaches(one.frames):
                    own.append(RangeClaim(places[one.character], one.frames, one.present))
        return list(map(tuple, claims))

    def _explain(self, panel: Panel, claims: tuple[Claim, ...], naming: Naming) -> arrays.Arrays:
        pointed = {*panel.part.pinned, *(claim.track for claim in claims if isinstance(claim, TrackClaim))}
        return explain(panel.part, naming, self._weights, pointed, self._pictures)
