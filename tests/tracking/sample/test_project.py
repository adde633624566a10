from annotations.models import Project
from tests.live_server import LiveServer, eventually
from tracking.models import Sample
from tracking.sample.project import complete_sample


def test_an_interrupted_sample_is_completed_once_for_the_first_account(tmp_path):
    with LiveServer(tmp_path / "data", "--sample") as server:
        client = server.owner()
        eventually(lambda: client.get("/api/runs/").json()["count"])
        server.stop()
        server.start()
        printed = float(server.wait_for(r"Sample: tracked .* IoU ([\d.]+)")[1])

        [project] = client.get("/api/projects/").json()["results"]
        [run] = client.get("/api/runs/").json()["results"]
        cast = client.get("/api/characters/").json()["results"]
        assert project["synthetic"]
        assert {face["state"] for character in cast for face in character["faces"]} == {"ready"}
        assert printed == round(client.get(f"/api/timelines/{run['timeline']}/score/").json()["iou"], 2)
        assert printed > 0.7


def test_a_sample_that_was_deleted_stays_deleted(project, video):
    Sample.objects.create(video=video)
    project.delete()
    said = []
    complete_sample(said.append)
    assert (said, Project.objects.count(), Sample.objects.get().finished) == ([], 0, True)
