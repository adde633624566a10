from tests.support.recognition import small_report
from tracking.engine.settings import RunSettings
from tracking.engine.types import Result
from tracking.run_files import write_files
from tracking.runs import start_run


def requests(world):
    video = world.video
    run = start_run(video, RunSettings())
    run.folder.mkdir(parents=True)
    write_files(Result({}, recognition=small_report(world.admiral.pk, 0)), run.folder)
    stranger = {"frame": 0, "box": [0, 0, 9, 9], "character": None}
    return [
        ("GET runs/", None, {"params": {"video": video.pk}}),
        ("POST runs/", None, {"json": {"video": video.pk}}),
        ("GET runs/{id}/", run.pk, {}),
        ("GET runs/{id}/boxes/", run.pk, {"params": {"start": 0, "end": 10}}),
        ("GET runs/{id}/epochs/", run.pk, {}),
        ("GET runs/{id}/recognition/", run.pk, {}),
        ("GET runs/{id}/recognition/faces/", run.pk, {}),
        ("GET runs/{id}/recognition/measures/", run.pk, {}),
        ("GET videos/{id}/test-set/", video.pk, {}),
        ("PATCH videos/{id}/test-set/", video.pk, {"json": {"put": [stranger]}}),
        ("GET jobs/{id}/", run.job_id, {}),
        ("POST jobs/{id}/cancel/", run.job_id, {}),
        ("POST jobs/{id}/retry/", run.job_id, {}),
        ("GET jobs/", None, {"params": {"project": world.project.pk}}),
        ("DELETE runs/{id}/", run.pk, {}),
    ]
