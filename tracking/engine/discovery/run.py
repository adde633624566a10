from collections.abc import Callable

from threadpoolctl import threadpool_limits

from annotations.media.probe import VideoFile
from tracking.engine.context.analysis.analyser import analyse
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.discovery.people import Person, find_people
from tracking.engine.models.table import model_named
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task


def discover(
    video: VideoFile, toolkit: Toolkit, progress: Callable[[float], None] = lambda share: None
) -> tuple[Analysis, list[Person]]:
    """The analysis is the context method's own, so a later run finds it in the cache."""
    task = Task(video, {}, RunSettings(), toolkit, lambda stage, share: None, use_cache=True)
    with threadpool_limits(1, "blas"):
        analysis = analyse(task, progress)
    distances = model_named(toolkit.choice.face_embedder).distances
    return analysis, find_people(analysis, WEIGHTS.for_models(toolkit.choice), distances)
