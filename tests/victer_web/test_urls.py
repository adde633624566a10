"""Every route, file and websocket, as each kind of visitor. One with no rule in tests/routes fails."""

import re
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver
from drf_spectacular.drainage import GENERATOR_STATS
from starlette.websockets import WebSocketDisconnect

from annotations.videos import add_video
from tests import routes
from tests.routes import OPEN, PAGES, ROLES, SIGNED_IN, SOCKETS, least_role
from tests.routes.cast import labelled
from tracking.engine.settings import RunSettings
from tracking.runs import start_run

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


def connect(client, path, origin="http://localhost"):
    return client.websocket_connect(f"ws://localhost/{path}", headers={"Origin": origin})


def paths_of(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + re.sub(r"<[^>]+>", "{id}", str(pattern.pattern))
        yield from paths_of(pattern.url_patterns, path) if hasattr(pattern, "url_patterns") else [path]


def test_the_schema_has_no_warning_and_every_route_has_a_rule(requests, stranger):
    from victer_web.asgi import websockets

    paths = stranger.get("/api/schema/").json()["paths"]
    served = {f"{method.upper()} {path.removeprefix('/api/')}" for path in paths for method in paths[path]}
    assert served == OPEN | SIGNED_IN | {route for route, _, _ in requests}
    assert not GENERATOR_STATS
    assert {path for path in paths_of(get_resolver().url_patterns) if f"/{path}" not in paths} == PAGES
    # The last one refuses every other path.
    assert set(paths_of(websockets.routes)) == {*SOCKETS, ""}


def test_only_members_reach_what_is_in_a_project(requests, teammate, outsider, stranger):
    for route in SIGNED_IN:
        assert ask(stranger, route).status_code == 401, route
    for route, pk, options in requests:
        refusals = [ask(client, route, pk, **options) for client in (stranger, outsider)]
        assert [(each.status_code, each.json()["code"]) for each in refusals] == [
            (401, "not_authenticated"),
            (404, "not_found"),
        ], route
        answer = ask(teammate, route, pk, **options)
        assert answer.is_success, (route, answer.text)
        # Nothing that anyone has stored can be opened as a page.
        assert not re.search("html|xml|javascript", answer.headers.get("Content-Type", "")), route
        assert answer.headers["X-Content-Type-Options"] == "nosniff", route
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"], route


@pytest.mark.parametrize("role", ROLES[:-1])
def test_a_role_reaches_its_own_routes_and_no_others(requests, teammate, role):
    membership = teammate.user.memberships
    for route, pk, options in requests:
        membership.update(role=role)
        answer = ask(teammate, route, pk, **options)
        if ROLES.index(role) < ROLES.index(least_role(route)):
            # To all but owners, what is in the bin doesn't exist.
            refusal = (404, "not_found") if " bin/" in route else (403, "forbidden")
            assert answer.is_error, route
            assert (answer.status_code, answer.json()["code"]) == refusal, route
            membership.update(role="owner")
            answer = ask(teammate, route, pk, **options)
        assert answer.is_success, (route, answer.text)


@pytest.mark.parametrize("socket", SOCKETS)
def test_a_websocket_is_for_members_on_our_page_and_closes_when_they_go(
    socket, owner, member, outsider, stranger, video
):
    path = socket.format(id=SOCKETS[socket](video))
    ours, another = "http://localhost", "http://localhost:3000"
    for client, origin in [(outsider, ours), (stranger, ours), (owner, another)]:
        with pytest.raises(WebSocketDisconnect), connect(client, path, origin):
            pass
    for role in ROLES:
        client = member(f"their {role}", role)
        with connect(client, path) as opened:
            owner.delete(f"/api/members/{client.user.memberships.get().pk}/").raise_for_status()
            while (message := opened.receive())["type"] != "websocket.close":
                pass
            assert message["code"] == 4403


def test_nothing_changes_without_the_csrf_token(requests, teammate):
    for route, pk, options in requests:
        if not route.startswith("GET"):
            headers = {**options.get("headers", {}), "X-CSRFToken": "wrong"}
            assert ask(teammate, route, pk, **options | {"headers": headers}).status_code == 403, route


@pytest.mark.usefixtures("requests")
def test_lists_hold_only_ones_own_and_their_queries_do_not_grow(
    owner, outsider, project, video, numbered_file
):
    lists = ["/api/projects/", "/api/assignments/", "/api/videos/", "/api/characters/", "/api/runs/"]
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
        video.timelines.create(kind="annotation", annotator=owner.user)

    assert [rows_and_queries(url) for url in lists] == [(rows + 3, queries) for rows, queries in before]
    assert [outsider.get(url).json()["results"] for url in lists] == [[]] * len(lists)
