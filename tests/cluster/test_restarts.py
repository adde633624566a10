"""The web server, Redis and PostgreSQL go down while a page is open, others edit, and a run goes on."""

import shutil
import signal
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright
from redis import Redis

from tests.browser.conftest import NO_TRAFFIC_OF_ITS_OWN
from tests.browser.steps import Workspace
from tests.cluster.annotators import editing, hire
from tests.live_server import eventually
from tests.support.videos import numbered_video
from tests.web_helpers import upload

# Each as abruptly as it can be.
CRASHES = {"server": signal.SIGKILL, "redis": signal.SIGKILL, "postgres": signal.SIGQUIT}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=NO_TRAFFIC_OF_ITS_OWN)


@pytest.mark.parametrize("name", CRASHES)
def test_no_edit_is_lost_and_the_page_and_the_run_recover(cluster, browser, name, tmp_path):
    project = cluster.new_project()
    annotators = hire(cluster, project, 3, 1, tmp_path)
    video = cluster.add_video(project, numbered_video(tmp_path / "own.mp4", frames=100))
    cluster.cancel_analyses()
    ada = cluster.post("characters", project=project, name="Ada")["id"]
    ben = cluster.post("characters", project=project, name="Ben")["id"]
    context = browser.new_context(base_url=cluster.url, ignore_https_errors=True)
    context.add_cookies(
        [{"name": key, "value": value, "url": cluster.url} for key, value in cluster.client.cookies.items()]
    )
    page = context.new_page()
    page.set_viewport_size({"width": 1440, "height": 1100})
    page.goto(f"/projects/{project}/videos/{video['id']}")
    workspace, service = Workspace(page), getattr(cluster, name)

    run = cluster.faces.start()
    with editing(cluster, annotators, pause=0.2):
        eventually(cluster.chunks)
        workspace.drag("Ada", 10, 20)
        expect(workspace.saving).to_have_text("Saved")
        service.stop(CRASHES[name])
        try:
            workspace.drag("Ada", 40, 50)
            if name == "redis":
                # A job that is started now is sent when Redis is back.
                unsent = cluster.post("discoveries", video=video["id"])["job"]["id"]
            page.wait_for_timeout(2000)
        finally:
            service.start()
        expect(workspace.saving).to_have_text("Saved", timeout=60_000)
        saved = sum(len(each.saved) for each in annotators)
        eventually(lambda: sum(len(each.saved) for each in annotators) > saved + 10)

    timeline = workspace.timeline()
    assert [(slot["character"], slot["start"], slot["end"]) for slot in timeline["slots"]] == [
        (ada, 10, 20),
        (ada, 40, 50),
    ]
    slot = {"id": str(uuid.uuid4()), "character": ben, "start": 0, "end": 5}
    cluster.post(f"timelines/{video['truth']}/edits", id=slot["id"], base_version=2, put=[slot])
    expect(workspace.lane("Ben")).to_have_accessible_name("Ground truth of Ben: 1 slot")
    context.close()
    assert cluster.result(run) == cluster.faces.result
    if name == "redis":
        eventually(lambda: cluster.job(unsent)["attempt"], 60)
        cluster.cancel_analyses()
    # Every worker asks for jobs again, also one that was busy throughout.
    with Redis.from_url(cluster.redis.url) as broker:
        eventually(lambda: broker.info()["blocked_clients"] == cluster.get("workers")["count"], 60)


def test_a_request_is_answered_while_redis_is_frozen_and_its_job_starts_later(cluster, numbered_file):
    project = cluster.new_project()
    cluster.add_video(project, numbered_file)
    cluster.cancel_analyses()
    cluster.redis.process.send_signal(signal.SIGSTOP)
    try:
        url = upload(cluster.client, project, numbered_file.read_bytes())
    finally:
        cluster.redis.process.send_signal(signal.SIGCONT)
    cluster.finished(cluster.client.get(url).json()["job"]["id"])
    cluster.cancel_analyses()
