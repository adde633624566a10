from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.routes.cast import labelled


def test_a_run_from_before_fine_tuning_opens_and_says_that_it_had_none(owner, video, admiral, pilot):
    labelled(admiral)
    prediction = video.timelines.create(kind="prediction")
    first = ("tracking", "0001_initial")
    old = MigrationExecutor(connection).migrate([first]).apps.get_model("tracking", "Run")
    try:
        job = video.project.jobs.create(kind="track", state="done")
        old.objects.create(
            video_id=video.pk,
            job_id=job.pk,
            timeline_id=prediction.pk,
            method="victer",
            stride=7,
            notes=["Kept."],
        )
        labelled(pilot, (120, 120, 200, 200))
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    [run] = owner.get("/api/runs/").json()["results"]
    kept = {"method": "victer", "stride": 7, "tracker": "ocsort", "finetune": "off", "notes": ["Kept."]}
    assert run.items() >= (kept | {"has_boxes": False, "has_recognition": False}).items()
    assert owner.get(f"/api/runs/{run['id']}/boxes/", params={"start": 0, "end": 9}).json() == []
    # The pilot got a face only after the run, which so says nothing of her.
    assert owner.get(f"/api/projects/{video.project_id}/screen-time/").json()["seconds"] == [[0, None]]
