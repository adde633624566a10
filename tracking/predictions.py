"""Carrying out a run: from the project's faces to a saved prediction."""

from collections import defaultdict

from annotations.faces import read_stored_picture
from annotations.jobs.lease import Lease
from annotations.media.probe import probe
from annotations.models import Timeline, TimelineSlot, Video
from tracking.engine.run import track
from tracking.engine.settings import RunSettings
from tracking.engine.types import Box, Cast, LabelledFace, Result
from tracking.models import Run
from tracking.runs import forget_unused_analysis, labelled_faces
from tracking.toolkits import toolkit_for


def predict(lease: Lease) -> None:
    run = lease.job.run
    toolkit = toolkit_for(lease)
    lease.progress("Reading the video", 0)
    cast = cast_for(run.video)
    file = probe(run.video.original, run.video.name)
    try:
        result = track(file, cast, RunSettings(method=run.method, stride=run.stride), toolkit, lease.progress)
    finally:
        # The video may have been deleted while its analysis was still being written.
        forget_unused_analysis(run.video.sha256)
    with lease.finishing():
        _save(run, result)


def cast_for(video: Video) -> Cast:
    """All that the engine learns of the project: ready faces, and never names or ground truth."""
    cast = defaultdict(list)
    for face in labelled_faces(video):
        assert face.box
        frame = face.frame if face.video_id == video.pk else None
        seen_at = None if frame is None else (frame, Box(*face.box_in_source))
        cast[face.character_id].append(
            LabelledFace(read_stored_picture(face), Box(*face.box), seen_at, face.name)
        )
    return dict(cast)


def _save(run: Run, result: Result) -> None:
    # Read again, since characters can be added and deleted while a run goes on.
    characters = list(run.video.project.characters.all())
    run.timeline = Timeline.objects.create(video=run.video, kind=Timeline.Kind.PREDICTION)
    TimelineSlot.objects.bulk_create(
        TimelineSlot(timeline=run.timeline, character=character, **slot._asdict())
        for character in characters
        for slot in result.slots.get(character.pk, [])
    )
    run.notes = result.notes + [
        f"{character.name} had no labelled face, and so was not looked for."
        for character in characters
        if character.pk not in result.slots
    ]
    run.models_used, run.device, run.timings = result.models, result.device, result.timings
    run.save()
