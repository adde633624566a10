"""Carrying out a run: from the cast's faces to a saved prediction."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from annotations.cuts import cuts_of
from annotations.faces import read_stored_picture
from annotations.jobs.lease import Lease
from annotations.media.probe import probe
from annotations.models import Face, Job, Timeline, TimelineSlot, Video
from annotations.outages import skipped_in_outage
from tracking.engine.pictures import drawn_face
from tracking.engine.recognition.report import Epoch
from tracking.engine.run import track
from tracking.engine.types import Box, Cast, LabelledFace, Result
from tracking.models import Run
from tracking.run_files import write_files
from tracking.runs import caching, labelled_faces
from tracking.toolkits import toolkit_for


def predict(lease: Lease) -> None:
    run = lease.job.run
    result, faces = result_of(run, lease)
    write_files(result, lease.scratch())
    with lease.finishing():
        # Characters can be added, merged and deleted while a run goes on.
        run.refresh_from_db()
        run.pictures = [[face.character_id, face.pk] for face in faces]
        _save(run, result)
        run.folder.mkdir(parents=True, exist_ok=True)
        for path in lease.scratch().iterdir():
            path.replace(run.folder / path.name)


def result_of(run: Run, lease: Lease) -> tuple[Result, list[Face]]:
    """With the faces that it learnt from."""
    toolkit = toolkit_for(lease)
    lease.progress("Reading the video", 0)
    file = probe(run.video.original, run.video.name)
    faces = [] if run.query else list(labelled_faces(run.video))
    if query := run.query:
        cast: Cast = {query["character"]: [drawn_face(toolkit, file, query["frame"], Box(*query["region"]))]}
    else:
        cast = cast_for(run.video, faces)
    stored, on_epoch = cuts_of(run.video), _epoch_recorder(lease.job)
    cuts = stored.applied_to if stored.corrected else None
    with caching(run.video):
        # A correction chooses its own questions.
        result = track(
            file, cast, run.settings, toolkit, lease.progress, cuts=cuts, on_epoch=on_epoch, asks=False
        )
    return result, faces


def cast_for(video: Video, faces: Sequence[Face] = ()) -> Cast:
    """All that the engine learns of the project: ready faces, and never names or ground truth."""
    cast = defaultdict(list)
    for face in faces or labelled_faces(video):
        assert face.box
        frame = face.frame if face.video_id == video.pk else None
        seen_at = None if frame is None else (frame, Box(*face.box_in_source))
        cast[face.character_id].append(
            LabelledFace(read_stored_picture(face), Box(*face.box), seen_at, face.name)
        )
    return dict(cast)


def _epoch_recorder(job: Job) -> Callable[[Epoch], None]:
    epochs = []
    while_ours = Run.objects.filter(job=job, job__attempt=job.attempt, job__state=Job.State.RUNNING)

    def record(epoch: Epoch) -> None:
        epochs.append(epoch._asdict())
        with skipped_in_outage("Recording an epoch"):
            while_ours.update(epochs=epochs)

    return record


def _save(run: Run, result: Result) -> None:
    characters = run.video.project.characters.in_bulk()
    found = [
        TimelineSlot(character=characters[run.current(pk)], **slot._asdict())
        for pk, slots in result.slots.items()
        if run.current(pk) in characters
        for slot in slots
    ]
    subject = characters.get(run.current(run.query["character"])) if run.query else None
    run.timeline = Timeline.objects.create(video=run.video, kind=Timeline.Kind.PREDICTION, subject=subject)
    for each in found:
        each.timeline = run.timeline
    TimelineSlot.objects.bulk_create(found)
    run.video.cast.add(*{each.character for each in found})

    run.notes, run.sought = result.notes, list(result.slots)
    if not run.query:
        run.notes += [
            f"{character.name} had no labelled face, and so was not looked for."
            for character in run.video.cast.exclude(pk__in=[run.current(pk) for pk in result.slots])
        ]
    if result.finetune:
        run.options["finetune"] = result.finetune
    run.models_used, run.device, run.timings = result.models, result.device, result.timings
    run.save()
