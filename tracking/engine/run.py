"""The engine's entry point."""

from collections.abc import Sequence
from importlib import import_module

from threadpoolctl import threadpool_limits

from annotations.errors import UserError
from annotations.media.probe import VideoFile
from tracking.engine.doubles import doubles
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.settings import METHODS, RunSettings
from tracking.engine.task import Task
from tracking.engine.types import Answer, Cast, Progress, Result


def track(
    video: VideoFile,
    cast: Cast,
    settings: RunSettings,
    toolkit: Toolkit,
    progress: Progress = lambda stage, done: None,
    use_cache: bool = True,
    answers: Sequence[Answer] = (),
) -> Result:
    """Finds when each character of `cast` is on screen. One without pictures gets no slots."""
    labelled = {character: faces for character, faces in sorted(cast.items()) if faces}
    if not labelled:
        raise UserError("No character has a face picture yet. Add at least one.")
    if answers and not METHODS[settings.method].takes_answers:
        raise UserError(f"The {settings.method} method takes no answers. Use the context method.")
    task = Task(video, labelled, settings, toolkit, progress, use_cache, answers)
    # The matrices are small, and the analysis already has a thread on each core.
    with threadpool_limits(1, "blas"):
        result: Result = import_module(METHODS[settings.method].module).track(task)
    result.slots = {character: result.slots.get(character, []) for character in sorted(cast)}
    result.device, result.timings = toolkit.device, task.timings
    if not result.notes:
        result.notes = [
            f"Nobody like {faces[0].name} was recognised. If they do appear, add a picture from this video."
            for character, faces in labelled.items()
            if not result.slots[character]
        ]
    result.notes = doubles(task) + result.notes
    return result
