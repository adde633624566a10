"""What to ask a person: the tracks whose names are most in doubt, for the longest time."""

from collections.abc import Sequence

import numpy as np

from annotations.timeline.slots import Slot
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.namer import Naming
from tracking.engine.context.naming.presence import track_spans
from tracking.engine.types import Answer, Question

QUESTIONS_A_MINUTE, FEWEST = 6, 10


def ask(analysis: Analysis, naming: Naming, cast: Sequence[int], answers: Sequence[Answer]) -> list[Question]:
    """Each lies inside one shot, and none covers the same ground as an earlier question or an answer."""
    spans = track_spans(analysis)
    seconds = np.diff(analysis.clock.edges[spans])
    stakes = np.minimum(naming.chances, 1 - naming.chances) * seconds
    for place in range(len(cast)):
        # No answer could change anything while the character is surely there as another track.
        sure = np.zeros(analysis.clock.frames + 1, np.int32)
        for start, end in spans[naming.chances[:, place] > 0.9]:
            sure[start + 1 : end + 1] = 1
        covered = np.diff(sure.cumsum()[spans])[:, 0] / np.diff(spans)[:, 0]
        stakes[:, place] *= np.where(naming.chances[:, place] > 0.9, 1, 1 - covered)
    asked = np.zeros((len(cast), analysis.clock.frames), bool)
    for answer in answers:
        if answer.character in cast:
            asked[cast.index(answer.character), slice(*answer.frames)] = True
    most = max(FEWEST, round(QUESTIONS_A_MINUTE * analysis.clock.duration / 60))
    questions: list[Question] = []
    for cell in np.argsort(-stakes, axis=None, kind="stable").tolist():
        track, place = divmod(cell, len(cast))
        if len(questions) == most or stakes[track, place] <= 0:
            break
        frames = Slot(*spans[track].tolist())
        if asked[place, slice(*frames)].mean() < 0.5:
            asked[place, slice(*frames)] = True
            questions.append(Question(cast[place], frames))
    return questions
