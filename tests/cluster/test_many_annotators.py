"""Many people at once. The benchmark has them edit for a minute, and times their saves."""

import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.cluster.annotators import editing, hire, run_going_on
from tests.cluster.sites import shell
from tests.live_server import LiveServer
from tests.web_helpers import begin_upload, send_chunk, upload


def at_once(request, times=8):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(request, range(times)))


def statuses(request):
    return Counter(answer.status_code for answer in at_once(request))


def test_they_meet_no_error_and_lose_no_edit_while_a_run_goes_on(site, film, tmp_path):
    video = site.add_film(film)
    annotators = hire(site, video["project"], 50 if site.tls else 10, 5, tmp_path)
    with run_going_on(site, video), editing(site, annotators, pause=1):
        time.sleep(10)
    assert [error for each in annotators for error in each.errors] == []


def test_requests_that_race_end_as_if_they_had_taken_turns(site, numbered_file):
    client, project = site.client, site.new_project()
    content = numbered_file.read_bytes()
    url = begin_upload(client, project, len(content)).headers["Location"]
    assert statuses(lambda _: send_chunk(client, url, 0, content)) == {204: 1, 409: 7}
    [video] = site.get("videos", project=project)["results"]
    site.finished(video["job"]["id"])
    site.cancel_analyses()

    def add_character(name):
        return client.post("/api/characters/", json={"project": project, "name": name})

    assert statuses(lambda n: add_character("Ada" if n % 2 else "ADA")) == {201: 1, 400: 7}
    assert statuses(lambda n: add_character(f"Extra {n}")) == {201: 8}
    cast = site.get("characters", project=project)["results"]
    assert len({each["colour"] for each in cast}) == len({each["key"] for each in cast}) == 9

    video = site.get(f"videos/{video['id']}")
    edits = f"/api/timelines/{video['truth']}/edits/"

    def draw(character, key=None, **more):
        slot = {"id": key or str(uuid.uuid4()), "character": character["id"], "start": 0, "end": 9}
        return client.post(edits, json={"id": slot["id"], "base_version": 0, "put": [slot], **more})

    assert statuses(lambda _: draw(cast[0])) == {200: 1, 409: 7}
    key = str(uuid.uuid4())
    assert {answer.json()["version"] for answer in at_once(lambda _: draw(cast[1], key))} == {2}
    answers = at_once(lambda n: draw(cast[n + 2], add_cuts=[n + 1]), 7)
    assert sorted(answer.json()["version"] for answer in answers) == list(range(3, 10))
    assert site.get(f"videos/{video['id']}/cuts")["frames"] == list(range(1, 8))


def test_postgresql_stores_what_sqlite_does(cluster):
    script = """
from annotations.models import Project
project = Project.objects.create(name="n" * 300, guideline="a\\0b", tags=["c\\0d", "\\\\u0000"])
character = project.characters.create(name="Ada", colour=2**40)
project.refresh_from_db()
print(len(project.name), project.guideline, *project.tags, project.characters.get(colour=2**40))
print(Project.objects.filter(name="\\0").count(), Project.objects.filter(pk=2**70).count())
project.delete()
"""
    assert shell(cluster.server, script) == "300 a\ufffdb c\ufffdd \\u0000 Ada\n0 0\n"


def test_postgresql_lists_each_characters_videos(postgres, tmp_path, numbered_file):
    with LiveServer(tmp_path, "--queues", "none", DATABASE_URL=postgres.new_database("casts")) as server:
        api = server.owner()
        project = api.post("/api/projects/", json={"name": "Casts"}).json()["id"]
        api.post("/api/characters/", json={"project": project, "name": "Ada"}).raise_for_status()
        videos = [api.get(upload(api, project, numbered_file.read_bytes())).json()["id"] for _ in range(2)]
        api.post("/api/characters/", json={"project": project, "name": "Ben", "video": videos[1]})
        listed = api.get("/api/characters/", params={"project": project}).json()["results"]
    assert [each["videos"] for each in listed] == [videos, videos[1:]]
