"""Videos, ground truth and finished runs, written straight into the database."""

import numpy as np

from annotations.editing import Draft, apply_edit
from annotations.jobs.control import finished_job
from annotations.models import Job, Stretch, Timeline, TimelineSlot, Video
from tracking.models import Run


def add_timed_video(project, name, edges):
    """A ready video that has a clock, but no picture."""
    job = finished_job(project, Job.Kind.PREPARE_VIDEO)
    video = project.videos.create(name=name, job=job, frames=len(edges) - 1, duration=edges[-1])
    video.folder.mkdir(parents=True)
    np.asarray(edges, "<f8").tofile(video.folder / Video.TIMESTAMPS)
    video.timelines.create(kind=Timeline.Kind.TRUTH)
    return video


def _slots(lanes, **more):
    return [
        TimelineSlot(character=character, start=start, end=end, **more)
        for character, slots in lanes.items()
        for start, end in slots
    ]


def mark(video, lanes, done=(), unsure=(), **draft):
    stretches = [
        Stretch(state=state, start=start, end=end)
        for state, spans in (("done", done), ("unsure", unsure))
        for start, end in spans
    ]
    apply_edit(video.truth, None, Draft("Mark", _slots(lanes), stretches, **draft))


def add_run(video, lanes, method="context", query=None, **options):
    """It looked for everyone in `lanes`."""
    timeline = video.timelines.create(kind=Timeline.Kind.PREDICTION)
    TimelineSlot.objects.bulk_create(_slots(lanes, timeline=timeline))
    return Run.objects.create(
        video=video,
        method=method,
        options=options,
        query=query,
        job=finished_job(video.project, Job.Kind.TRACK),
        timeline=timeline,
        sought=[character.pk for character in lanes],
    )
