"""Putting a whole film's questions in order."""

from itertools import pairwise

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine import arrays
from tracking.engine.arrays import Arrays
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.review.claims import answers_about
from tracking.engine.context.review.hearing import Standing
from tracking.engine.context.review.panel import Panel
from tracking.engine.context.review.questions import stretches, unanswered, weigh
from tracking.engine.context.review.sitting import Sitting
from tracking.engine.types import Question, Result

QUESTIONS_A_MINUTE, FEWEST_QUESTIONS = 20, 20


class Asker:
    """Remembers each window's questions for as long as its sitting and its stretches stay the same."""

    def __init__(self, analysis: Analysis, panels: list[Panel]) -> None:
        self._analysis, self._panels = analysis, panels
        self._kept: dict[tuple[int, bool], tuple[object, Arrays]] = {}

    def questions(self, standing: Standing, result: Result, panels: int) -> list[Question]:
        """`panels` is how many windows get one, counting those that have had an answer."""
        analysis, sittings = self._analysis, standing.sittings
        # Not the sittings' claims: no window hears an answer that is far from any track.
        whole = [
            unanswered(stretches(analysis, result.slots[who]), answers_about(who, standing.statements))
            for who in standing.cast
        ]
        edges = [0, *(panel.spans[0, 0] for panel in self._panels[1:]), analysis.clock.frames]
        rows = [[own[slice(*np.searchsorted(own[:, 0], pair))] for own in whole] for pair in pairwise(edges)]

        # A first look, with no panel, shows which windows are the most worth one.
        tables = [self._weigh(window, sitting, rows[window]) for window, sitting in enumerate(sittings)]
        waiting = [window for window, sitting in enumerate(sittings) if not sitting.opinions]
        waiting.sort(key=lambda window: -tables[window]["worth"].max(initial=0))
        for window in waiting[: max(panels - len(sittings) + len(waiting), 0)]:
            tables[window] = self._weigh(
                window, self._panels[window].convened(sittings[window]), rows[window]
            )

        table = arrays.join(tables)
        most = max(FEWEST_QUESTIONS, round(QUESTIONS_A_MINUTE * analysis.clock.duration / 60))
        table = arrays.take(table, np.argsort(-table["worth"], kind="stable")[:most])
        shown = set(result.tracks.track.tolist())
        return [
            Question(standing.cast[place], Slot(*frames), track if track in shown else None)
            for place, frames, track in zip(
                *(table[name].tolist() for name in ("place", "frames", "track")), strict=True
            )
        ]

    def _weigh(self, window: int, sitting: Sitting, rows: list[np.ndarray]) -> Arrays:
        key, inputs = (
            (window, bool(sitting.opinions)),
            (sitting.history, [hash(own.tobytes()) for own in rows]),
        )
        if key not in self._kept or self._kept[key][0] != inputs:
            self._kept[key] = inputs, weigh(self._panels[window], sitting, rows, self._analysis.clock)
        return self._kept[key][1]
