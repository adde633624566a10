"""Every route, as each kind of visitor. A route that is added without a rule here fails the test."""

import io
import uuid

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from drf_spectacular.drainage import GENERATOR_STATS

from annotations.faces import add_picture, settle
from annotations.models import Job
from annotations.videos import add_video
from tests.web_helpers import CHUNK, TUS, begin_upload, blank_photo, encoded
from tracking.engine.settings import RunSettings
from tracking.runs import start_run

OPEN = {"GET session/", "POST session/", "DELETE session/", "POST first-account/"}
SIGNED_IN = {"GET methods/", "GET projects/", "POST projects/"}


def labelled(character):
    face = add_picture(character, io.BytesIO(encoded(blank_photo())), "face.png")
    Job.objects.filter(face=face).update(state="done")
    settle(face, [10, 10, 90, 90])
    return face


@pytest.fixture
def requests(teammate, project, video, admiral):
    """For each route that belongs to a project: a request that a member may make, in a workable order."""
    face, timeline = labelled(admiral), video.truth
    run = start_run(video, RunSettings())
    began = begin_upload(teammate, project.pk, 10)
    upload = began.headers["Location"].split("/")[-2]
    name = {"json": {"name": "Renamed"}}
    return [
        ("GET projects/{id}/", project.pk, {}),
        ("PATCH projects/{id}/", project.pk, name),
        (
            "POST uploads/",
            None,
            {"headers": {k: v for k, v in began.request.headers.items() if k.startswith(("tus", "upload"))}},
        ),
        ("GET uploads/{id}/", upload, {"headers": TUS}),
        ("PATCH uploads/{id}/", upload, {"headers": {**CHUNK, "Upload-Offset": "0"}, "content": b"abc"}),
        ("GET videos/", None, {"params": {"project": project.pk}}),
        ("GET videos/{id}/", video.pk, {}),
        ("PATCH videos/{id}/", video.pk, name),
        ("GET videos/{id}/proxy/", video.pk, {}),
        ("GET videos/{id}/poster/", video.pk, {}),
        ("GET videos/{id}/filmstrip/", video.pk, {}),
        ("GET videos/{id}/timestamps/", video.pk, {}),
        ("GET characters/", None, {"params": {"project": project.pk}}),
        ("POST characters/", None, {"json": {"project": project.pk, "name": "Pilot"}}),
        ("GET characters/{id}/", admiral.pk, {}),
        ("PATCH characters/{id}/", admiral.pk, name),
        (
            "POST faces/",
            None,
            {"json": {"character": admiral.pk, "video": video.pk, "frame": 0, "region": [9] * 4}},
        ),
        ("GET faces/{id}/", face.pk, {}),
        ("PATCH faces/{id}/", face.pk, {"json": {"box": [0, 0, 50, 50]}}),
        ("GET faces/{id}/picture/", face.pk, {}),
        ("GET faces/{id}/portrait/", face.pk, {}),
        ("GET timelines/{id}/", timeline.pk, {}),
        ("POST timelines/{id}/edits/", timeline.pk, {"json": {"id": str(uuid.uuid4()), "base_version": 0}}),
        ("POST timelines/{id}/import/", timeline.pk, {"files": {"files": ("0.csv", b"start,end\n0,1\n")}}),
        ("GET timelines/{id}/export/", timeline.pk, {}),
        ("GET timelines/{id}/score/", timeline.pk, {}),
        ("GET runs/", None, {"params": {"video": video.pk}}),
        ("POST runs/", None, {"json": {"video": video.pk}}),
        ("GET runs/{id}/", run.pk, {}),
        ("GET jobs/{id}/", run.job_id, {}),
        ("POST jobs/{id}/cancel/", run.job_id, {}),
        ("DELETE runs/{id}/", run.pk, {}),
        ("DELETE uploads/{id}/", upload, {"headers": TUS}),
        ("DELETE faces/{id}/", face.pk, {}),
        ("DELETE characters/{id}/", admiral.pk, {}),
        ("DELETE videos/{id}/", video.pk, {}),
        ("DELETE projects/{id}/", project.pk, {}),
    ]


def ask(client, route, pk=None, **options):
    method, path = route.split()
    return client.request(method, f"/api/{path.format(id=pk)}", **options)


def test_the_schema_has_no_warning_and_every_route_in_it_has_a_rule(requests, stranger):
    paths = stranger.get("/api/schema/").json()["paths"]
    routes = {f"{method.upper()} {path.removeprefix('/api/')}" for path in paths for method in paths[path]}
    assert routes == OPEN | SIGNED_IN | {route for route, _, _ in requests}
    assert not GENERATOR_STATS


def test_only_members_reach_what_is_in_a_project(requests, teammate, outsider, stranger):
    for route in SIGNED_IN:
        assert ask(stranger, route).status_code == 401, route
    for route, pk, options in requests:
        refusals = [ask(client, route, pk, **options) for client in (stranger, outsider)]
        assert [(each.status_code, each.json()["code"]) for each in refusals] == [
            (401, "not_authenticated"),
            (404, "not_found"),
        ], route
        assert ask(teammate, route, pk, **options).is_success, route


def test_nothing_changes_without_the_csrf_token(requests, teammate):
    for route, pk, options in requests:
        if not route.startswith("GET"):
            headers = {**options.get("headers", {}), "X-CSRFToken": "wrong"}
            assert ask(teammate, route, pk, **options | {"headers": headers}).status_code == 403, route


@pytest.mark.usefixtures("requests")
def test_lists_hold_only_ones_own_and_their_queries_do_not_grow(
    owner, outsider, project, video, numbered_file
):
    lists = ["/api/projects/", "/api/videos/", "/api/characters/", "/api/runs/"]
    same_thread = Client()
    same_thread.force_login(owner.user)

    def rows_and_queries(url):
        with CaptureQueriesContext(connection) as queries:
            return same_thread.get(url).json()["count"], len(queries)

    before = [rows_and_queries(url) for url in lists]
    for number in range(3):
        other = owner.user.projects.create(name=f"Film {number}")
        add_video(other, "film.mp4", numbered_file)
        labelled(other.characters.create(name="Admiral", colour=0))
        start_run(video, RunSettings())

    assert [rows_and_queries(url) for url in lists] == [(rows + 3, queries) for rows, queries in before]
    assert [outsider.get(url).json()["results"] for url in lists] == [[]] * 4
