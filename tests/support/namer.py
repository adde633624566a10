"""Naming with no answers, and under any weights."""

from tracking.engine.context.naming.part import Naming
from tracking.engine.context.naming.survey import Survey
from tracking.engine.context.naming.window import split


class Namer:
    def __init__(self, analysis, references):
        self._analysis, self._references, self._parts = analysis, references, []

    def __call__(self, weights):
        # A lone window's comparisons don't depend on the weights, and a fit tries thousands of them.
        if len(self._parts) != 1:
            survey = Survey.of(self._analysis, self._references, weights, {})
            self._parts = [survey.part(span) for span in split(self._analysis)]
        return Naming.joined([part.name(weights) for part in self._parts])
