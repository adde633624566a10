"""One analysed video and cast, ready to be named under whatever a person says."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from tracking.engine import arrays
from tracking.engine.cache import folder_for
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.drawing import box_tracks
from tracking.engine.context.naming.part import Naming
from tracking.engine.context.naming.presence import slots_of, track_spans
from tracking.engine.context.naming.weights import WEIGHTS, Weights
from tracking.engine.context.review.asking import Asker
from tracking.engine.context.review.basis import Basis
from tracking.engine.context.review.claims import answers_about, honour, track_at
from tracking.engine.context.review.hearing import Hearing
from tracking.engine.context.review.memo import Memo
from tracking.engine.context.review.namers import Namers
from tracking.engine.context.review.panel import Panel
from tracking.engine.reasons import Reasons
from tracking.engine.references import References
from tracking.engine.task import Task
from tracking.engine.types import NO_PEOPLE, Question, Result, Statement

RECIPE = "namings"
FIRST_PANELS = 2


class Review:
    """Keep one between answers: it remembers its work, and redoes only the windows that a new one reaches."""

    def __init__(
        self,
        analysis: Analysis,
        cast: Sequence[int],
        references: References,
        weights: Weights,
        pinned: Mapping[int, int] | None = None,
        cache: Path | None = None,
    ) -> None:
        """`pinned` gives tracks their places in the cast. Reviews with one `cache` share their work."""
        self._analysis, self._weights = analysis, weights
        self.basis = Basis(analysis, list(cast), references, pinned or {})
        if len(analysis):
            memo, spans = Memo(cache, self.basis, weights), track_spans(analysis)
            namers = Namers(self.basis, weights, memo)
            self._panels = [Panel(window, namers, spans, memo) for window in range(len(namers.spans))]
            self._hearing = Hearing(namers.survey, cast, self._panels)
            self._asker = Asker(analysis, self._panels)

    @classmethod
    def of(cls, task: Task, analysis: Analysis) -> "Review":
        """A face that was labelled in this video pins its own track."""
        pinned = {}
        for place, pictures in enumerate(task.cast.values()):
            for frame, box in filter(None, (picture.seen_at for picture in pictures if len(analysis))):
                if (track := track_at(analysis, frame, np.array(box, np.float32) / task.size)) is not None:
                    pinned[track] = place
        weights = WEIGHTS.for_models(task.toolkit.choice)
        cache = folder_for(task.video, RECIPE) if task.use_cache else None
        return cls(analysis, list(task.cast), task.references, weights, pinned, cache)

    def result(self, statements: Sequence[Statement] = ()) -> Result:
        """Slots and boxes that agree with every statement, or with the later of two that clash.

        There are reasons only where there are no statements.
        """
        if len(self._analysis):
            result = self._named(statements)
        else:
            result = Result({who: [] for who in self.basis.cast}, notes=[NO_PEOPLE])
        for who, slots in result.slots.items():
            result.slots[who] = honour(slots, answers_about(who, statements))
        return result

    def questions(
        self, statements: Sequence[Statement], result: Result, hurried: bool = False
    ) -> list[Question]:
        """The most valuable first. `result` is that of the same statements.

        A panel for every window of a film takes ten seconds. If `hurried`, each statement adds only one.
        """
        if not len(self._analysis):
            return []
        panels = FIRST_PANELS + len(statements) if hurried else len(self._panels)
        return self._asker.questions(self._hearing.after(statements), result, panels)

    def _named(self, statements: Sequence[Statement]) -> Result:
        standing = self._hearing.after(statements)
        cast = list(standing.cast)
        naming = Naming.joined([sitting.shown.among(len(cast)) for sitting in standing.sittings])
        return Result(
            {who: slots_of(self._analysis, naming, place, self._weights) for place, who in enumerate(cast)},
            tracks=box_tracks(self._analysis, naming, cast),
            reasons=Reasons({} if statements else arrays.join([panel.reasons for panel in self._panels])),
        )
