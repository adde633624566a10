import numpy as np

from annotations.models import Timeline
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.settings import RunSettings
from tracking.review.correcting import answer_range, start_correction
from tracking.runs import start_run


def requests(world):
    run, who = start_run(world.video, RunSettings()), world.admiral.pk
    run.timeline = Timeline.objects.create(video=world.video, kind="prediction")
    run.save()
    box = np.array([[0, 0, 1, 1]], np.float32)
    BoxTracks(np.array([0]), np.array([0]), np.array([who]), box, box).save(run.folder / run.BOXES)
    correction = start_correction(run, None)
    pk, frames = correction.pk, {"start": 0, "end": 5}
    return [
        ("GET runs/{id}/why/", run.pk, {"params": {"character": who, **frames}}),
        ("POST corrections/", None, {"json": {"run": run.pk}}),
        ("GET corrections/{id}/", pk, {}),
        ("GET corrections/{id}/boxes/", pk, {"params": frames}),
        ("POST corrections/{id}/prepare/", pk, {}),
        ("POST corrections/{id}/answer/", pk, {"json": {"character": who, "present": True, **frames}}),
        ("POST corrections/{id}/name-track/", pk, {"json": {"character": who, "track": 0, "frame": 0}}),
        ("GET answers/{id}/", answer_range(correction, None, world.admiral, 0, 5, True).pk, {}),
        ("DELETE corrections/{id}/", pk, {}),
    ]
