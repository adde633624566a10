"""The default method: analyse the video once, then name whole tracks by face, clothes and company."""

from tracking.engine.context.analysis.analyser import analyse
from tracking.engine.context.review.review import Review
from tracking.engine.models.choice import describe
from tracking.engine.task import Task
from tracking.engine.types import Result


def track(task: Task) -> Result:
    with task.stage("Finding shots and people", 0.95) as progress:
        analysis = analyse(task, progress)
    with task.stage("Naming", 0.02):
        review = Review.of(task, analysis)
        result = review.result(task.answers)
    if task.asks:
        with task.stage("Choosing questions", 0.03):
            result.questions = review.questions(task.answers, result)
    result.models, result.cuts = describe(task.toolkit.choice), analysis.cuts.tolist()
    result.basis = review.basis.table()
    return result
