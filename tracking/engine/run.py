"""The engine's entry point."""

from collections.abc import Callable, Sequence
from importlib import import_module

from threadpoolctl import threadpool_limits

from annotations.errors import UserError
from annotations.media.probe import VideoFile
from tracking.engine.doubles import doubles
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.recognition.report import Epoch
from tracking.engine.settings import METHODS, RunSettings
from tracking.engine.task import Task
from tracking.engine.types import Answer, Cast, CutCorrection, Progress, Result


def track(
    video: VideoFile,
    cast: Cast,
    settings: RunSettings,
    toolkit: Toolkit,
    progress: Progress = lambda stage, done: None,
    use_cache: bool = True,
    answers: Sequence[Answer] = (),
    cuts: CutCorrection | None = None,
    on_epoch: Callable[[Epoch], None] = lambda epoch: None,
    asks: bool = True,
) -> Result:
    """Finds when each character of `cast` is on screen. One without pictures gets no slots."""
    labelled = {character: faces for character, faces in sorted(cast.items()) if faces}
    if not labelled:
        raise UserError("No character has a face picture yet. Add at least one.")
    if answers and not METHODS[settings.method].takes_answers:
        raise UserError(f"The {settings.method} method takes no answers. Use the context method.")
    task = Task(
        video, labelled, settings, toolkit, progress, use_cache, answers, cuts, on_epoch, use_cache, asks
    )
    result = perform(task)
    result.slots = {character: result.slots.get(character, []) for character in sorted(cast)}
    return result


def perform(task: Task) -> Result:
    # The matrices are small, and the analysis already has a thread on each core.
    with threadpool_limits(1, "blas"):
        result: Result = import_module(METHODS[task.settings.method].module).track(task)
    result.device, result.timings = task.toolkit.device, task.timings
    if not result.notes:
        result.notes = [
            f"Nobody like {faces[0].name} was recognised. If they do appear, add a picture from this video."
            for character, faces in task.cast.items()
            if not result.slots.get(character)
        ]
    if result.finetune and task.settings.finetune != task.finetune == "off":
        result.notes.append("The face network was not fine-tuned: that takes two characters to tell apart.")
    result.notes = doubles(task) + result.notes
    return result
