from annotations.models import Timeline
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.settings import RunSettings
from tracking.models import Run
from tracking.runs import start_run


def requests(world):
    run = start_run(world.video, RunSettings())
    run.timeline = Timeline.objects.create(video=world.video, kind="prediction")
    run.save()
    BoxTracks().save(run.folder / Run.BOXES)
    files = {"files": {"files": ("0.csv", b"start,end\n0,1\n")}}
    return [
        ("POST timelines/{id}/import/preview/", world.video.truth.pk, files),
        ("GET runs/{id}/mot/", run.pk, {}),
    ]
