from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotations.character_keys import KEYS
from annotations.models import Job, Video

FIRST = ("annotations", "0001_initial")


def test_stored_videos_keep_their_whole_cast_and_its_keys(transactional_db):
    executor = MigrationExecutor(connection)
    executor.migrate([FIRST])
    old = executor.loader.project_state(FIRST).apps
    project = old.get_model("annotations", "Project").objects.create(name="Film")
    project.videos.create(name="film.mp4", job=project.jobs.create(kind="prepare_video", state="failed"))
    names = [f"Actor {number}" for number in range(len(KEYS) + 1)]
    for colour, name in enumerate(names):
        character = project.characters.create(name=name, colour=colour)
    character.faces.create(job=project.jobs.create(kind="check_face", state="done"), box=[0, 0, 50, 50])

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert list(Video.objects.get().cast.values_list("name", "key")) == [
        *zip(names, [*KEYS, ""], strict=True)
    ]
    assert Job.objects.get(state="queued").kind == Job.Kind.COMPARE_FACES
