from collections.abc import Callable

from threadpoolctl import threadpool_limits

from annotations.media.probe import VideoFile
from tracking.engine.context.analysis.analyser import analyse
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.discovery.people import Person, find_people
from tracking.engine.models.choice import ModelChoice
from tracking.engine.models.table import model_named
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task


def analyse_alone(
    video: VideoFile,
    toolkit: Toolkit,
    progress: Callable[[float], None],
    so_far: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """The analysis is the context method's own, so a later run finds it in the cache."""
    with threadpool_limits(1, "blas"):
        return analyse(Task(video, {}, RunSettings(), toolkit), progress, so_far)


def people_in(analysis: Analysis, choice: ModelChoice) -> list[Person]:
    return find_people(analysis, WEIGHTS.for_models(choice), model_named(choice.face_embedder).distances)
