from tracking.engine.settings import RunSettings
from tracking.runs import start_run


def requests(world):
    video = world.video
    run = start_run(video, RunSettings())
    return [
        ("GET runs/", None, {"params": {"video": video.pk}}),
        ("POST runs/", None, {"json": {"video": video.pk}}),
        ("GET runs/{id}/", run.pk, {}),
        ("GET jobs/{id}/", run.job_id, {}),
        ("POST jobs/{id}/cancel/", run.job_id, {}),
        ("DELETE runs/{id}/", run.pk, {}),
    ]
