import uuid

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotations.history import restore
from annotations.models import Timeline

FIRST = ("annotations", "0001_initial")


def test_stored_truth_counts_as_a_whole_and_its_history_can_be_restored(transactional_db):
    executor = MigrationExecutor(connection)
    executor.migrate([FIRST])
    old = executor.loader.project_state(FIRST).apps
    project = old.get_model("annotations", "Project").objects.create(name="Film")
    video = project.videos.create(frames=50, job=project.jobs.create(kind="prepare_video", state="failed"))
    ada = project.characters.create(name="Ada", colour=0)
    truth = video.timelines.create(kind="truth", version=2)
    now = {"id": str(truth.slots.create(character=ada, start=5, end=20).key), "character": ada.pk, "start": 5}
    first, trimmed = now | {"end": 10}, now | {"end": 20}
    truth.edits.create(key=uuid.uuid4(), version=1, before=[], after=[first])
    truth.edits.create(key=uuid.uuid4(), version=2, before=[first], after=[trimmed])

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    truth = Timeline.objects.get()
    restore(truth, None, 1)
    assert (truth.lanes(), truth.coverage().done) == ({ada.pk: [(5, 10)]}, [(0, 50)])
