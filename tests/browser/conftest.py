import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import Workspace, upload
from tests.live_server import LiveServer
from tests.support.videos import numbered_video

NO_TRAFFIC_OF_ITS_OWN = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", event => {
    throw new Error(`${event.effectiveDirective} refused ${event.blockedURI} in ${event.sourceFile}`);
})"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("data")) as server:
        yield server


# Playwright holds an event loop while it is open, and Django's tests refuse to run beside one.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=NO_TRAFFIC_OF_ITS_OWN)


@contextmanager
def guarded_context(browser, server):
    """Every test fails if a page throws, breaks the content policy, or asks another origin."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900})
    context.origins = {f"127.0.0.1:{server.port}"}
    addresses, errors = [], []
    context.on("request", lambda request: addresses.append(request.url))
    context.on("page", lambda page: page.on("websocket", lambda socket: addresses.append(socket.url)))
    context.on("weberror", lambda error: errors.append(error.error))
    context.add_init_script(REPORT_VIOLATIONS)
    yield context
    context.close()
    assert errors == [], errors
    assert {urlsplit(address).netloc for address in addresses} <= context.origins


@pytest.fixture
def context(browser, server):
    """Signed out."""
    with guarded_context(browser, server) as context:
        yield context


@pytest.fixture
def other_page(browser, server):
    """Makes a page in someone else's browser, signed out."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(guarded_context(browser, server)).new_page()


@pytest.fixture(scope="package")
def api(server):
    client = server.owner()
    yield client
    client.close()


@pytest.fixture
def page(context, api, server):
    """Signed in."""
    context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in api.cookies.items()]
    )
    return context.new_page()


@pytest.fixture
def project(api, page):
    """The id of a new project, whose page is open."""
    project = api.post("/api/projects/", json={"name": "Trial"}).json()["id"]
    page.goto(f"/projects/{project}")
    return project


@pytest.fixture
def workspace(api, page, project, tmp_path):
    """An open video of 100 numbered frames at 25 fps, with Ada and Ben in its cast."""
    upload(page, numbered_video(tmp_path / "numbers.mp4", frames=100))
    for name in ("Ada", "Ben"):
        api.post("/api/characters/", json={"project": project, "name": name}).raise_for_status()
    return Workspace.open(page, "numbers.mp4")
