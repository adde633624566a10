"""Every route, as each kind of visitor. A route with no rule in tests/routes fails the test."""

from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from drf_spectacular.drainage import GENERATOR_STATS

from annotations.videos import add_video
from tests import routes
from tests.routes.cast import labelled
from tracking.engine.settings import RunSettings
from tracking.runs import start_run

OPEN = {"GET session/", "POST session/", "DELETE session/", "POST first-account/"}
SIGNED_IN = {
    "GET formats/",
    "GET formats/json/schema/",
    "GET methods/",
    "GET projects/",
    "POST projects/",
    "GET tokens/",
    "POST tokens/",
}
# These take away what the other requests need.
LAST = [f"DELETE {rows}/{{id}}/" for rows in ("runs", "faces", "characters", "videos", "projects")]


@pytest.fixture
def requests(teammate, project, video, admiral):
    """A request for each route that belongs to a project, in a workable order."""
    world = SimpleNamespace(
        teammate=teammate, project=project, video=video, admiral=admiral, face=labelled(admiral)
    )
    modules = (import_module(f"tests.routes.{module.name}") for module in iter_modules(routes.__path__))
    return sorted(
        (request for module in modules for request in module.requests(world)),
        key=lambda request: LAST.index(request[0]) if request[0] in LAST else -1,
    )


def ask(client, route, pk=None, **options):
    method, path = route.split()
    return client.request(method, f"/api/{path.format(id=pk)}", **options)


def test_the_schema_has_no_warning_and_every_route_in_it_has_a_rule(requests, stranger):
    paths = stranger.get("/api/schema/").json()["paths"]
    served = {f"{method.upper()} {path.removeprefix('/api/')}" for path in paths for method in paths[path]}
    assert served == OPEN | SIGNED_IN | {route for route, _, _ in requests}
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
