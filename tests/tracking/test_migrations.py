from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def test_a_run_from_before_fine_tuning_opens_and_says_that_it_had_none(owner, video):
    first = ("tracking", "0001_initial")
    old = MigrationExecutor(connection).migrate([first]).apps.get_model("tracking", "Run")
    try:
        job = video.project.jobs.create(kind="track", state="done")
        old.objects.create(video_id=video.pk, job_id=job.pk, method="victer", stride=7, notes=["Kept."])
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    [run] = owner.get("/api/runs/").json()["results"]
    kept = {"method": "victer", "stride": 7, "tracker": "ocsort", "finetune": "off", "notes": ["Kept."]}
    assert run.items() >= (kept | {"has_boxes": False, "has_recognition": False}).items()
    assert owner.get(f"/api/runs/{run['id']}/boxes/", params={"start": 0, "end": 9}).json() == []
