"""The default method: analyse the video once, then name whole tracks by face, clothes and company."""

from functools import partial

from tracking.engine.context import answers, questions
from tracking.engine.context.analysis.analyser import analyse
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.drawing import box_tracks
from tracking.engine.context.naming.namer import Namer
from tracking.engine.context.naming.presence import slots_of
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.models.choice import describe
from tracking.engine.task import Task
from tracking.engine.types import NO_PEOPLE, Result


def track(task: Task) -> Result:
    with task.stage("Finding shots and people", 0.97) as progress:
        analysis = analyse(task, progress)
    with task.stage("Naming", 0.03):
        result = _name(task, analysis)
    result.models = describe(task.toolkit.choice)
    return result


def _name(task: Task, analysis: Analysis) -> Result:
    weights = WEIGHTS.for_models(task.toolkit.choice)
    cast, result = list(task.cast), Result({})
    if len(analysis):
        name_under = partial(Namer(analysis, task.references), weights=weights)
        naming = name_under(answers.constraints_of(task, analysis, name_under))
        result.slots = {who: slots_of(analysis, naming, place, weights) for place, who in enumerate(cast)}
        result.tracks = box_tracks(analysis, naming, cast)
        result.questions = questions.ask(analysis, naming, cast, task.answers)
    else:
        result.notes.append(NO_PEOPLE)
    for who in cast:
        own = [answer for answer in task.answers if answer.character == who]
        result.slots[who] = answers.honour(result.slots.get(who, []), own)
    return result
