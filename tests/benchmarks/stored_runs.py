"""Stores an analysed film as a finished run, in a server's shell. Its video has a clock and no picture."""

from pathlib import Path

from annotations.cast import add_character
from annotations.jobs.control import finished_job
from annotations.models import Job, Timeline, TimelineSlot, User, Video
from tracking.engine import arrays
from tracking.engine.cache import folder_of
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.context.review.basis import Basis
from tracking.engine.context.review.review import RECIPE, Review
from tracking.engine.models.choice import choose_models, describe
from tracking.engine.models.table import Distances
from tracking.run_files import write_files


def store(path):
    film = Path(path)
    table, project = arrays.read(film), User.objects.get().projects.create(name=film.stem)
    times = table.pop("times")
    size = {
        "frames": len(times) - 1,
        "duration": times[-1],
        "width": 1280,
        "height": 720,
        "sha256": film.stem,
    }
    video = project.videos.create(name=film.stem, job=finished_job(project, Job.Kind.PREPARE_VIDEO), **size)
    video.folder.mkdir(parents=True)
    times.tofile(video.folder / Video.TIMESTAMPS)
    video.timelines.create(kind=Timeline.Kind.TRUTH)
    table["cast"][:] = [add_character(project, f"Lead {who}").pk for who in table["cast"]]

    run = video.runs.create(
        method="context",
        job=finished_job(project, Job.Kind.TRACK),
        timeline=video.timelines.create(kind=Timeline.Kind.PREDICTION),
        models_used=describe(choose_models("standard")),
    )
    basis = Basis.read(table, video.clock(), Distances())
    review = Review(
        basis.analysis, basis.cast, basis.references, WEIGHTS, cache=folder_of(video.sha256, RECIPE)
    )
    result = review.result()
    result.basis = table
    write_files(result, run.folder)
    video.cast.set(basis.cast)
    TimelineSlot.objects.bulk_create(
        TimelineSlot(timeline=run.timeline, character_id=who, start=start, end=end)
        for who, slots in result.lanes().items()
        for start, end in slots
    )


def store_shifted_truth(video, frames):
    """A finished run without boxes, whose prediction is the video's ground truth some frames late."""
    video = Video.objects.get(pk=video)
    run = video.runs.create(
        method="context",
        job=finished_job(video.project, Job.Kind.TRACK),
        timeline=video.timelines.create(kind=Timeline.Kind.PREDICTION),
        models_used=describe(choose_models("standard")),
    )
    TimelineSlot.objects.bulk_create(
        TimelineSlot(timeline=run.timeline, character_id=who, start=start + frames, end=end + frames)
        for who, slots in video.truth.lanes().items()
        for start, end in slots
    )
