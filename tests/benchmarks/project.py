"""A project of 500 videos and 100 characters, through a real server and in Chromium.

The first run takes minutes to make the project, which is kept for the next.
"""

import json
import os
import shutil
import subprocess
import sys
import time
import uuid

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.clips import print_table
from tests.browser.conftest import NO_TRAFFIC_OF_ITS_OWN
from tests.live_server import LiveServer
from tests.support import CHECKOUT

FOLDER = CHECKOUT / ".test-cache" / "series"
REQUESTS, VISITS = 20, 3

# Each resolves to the time at which the frame after it has been painted.
PROBES = """
window.painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)))
    .then(() => performance.now());
window.shown = async selector => {
    while (!document.querySelector(selector)) await painted();
    return painted();
};
window.clicked = async (target, result) => {
    const start = performance.now();
    document.querySelector(target).click();
    return await shown(result) - start;
};
"""
CLICKS = {
    "Choosing a character": ("[title='Actor 3']", "[title='Actor 3'][aria-pressed=true]"),
    "Progress tab": ("[href$='/progress']", "[aria-label=Videos] td"),
    "Methods tab": ("[href$='/methods']", ".report .empty h2"),
    "Its scores": (".report-note button", "[aria-label='Methods by video'] td"),
    "Screen time tab": ("[href$='/screen-time']", "[aria-label='Screen time by video'] td"),
    "Together tab": ("[href$='/together']", "[aria-label=Pairs] td"),
    "A pair's search": ("[aria-label=Pairs] a", ".results li"),
}


def make_projects():
    """Returns each one's requests."""
    if not (FOLDER / "requests.json").exists():
        shutil.rmtree(FOLDER, ignore_errors=True)
    settings = {"VICTER_DATA_DIR": str(FOLDER), "DJANGO_SETTINGS_MODULE": "victer_web.settings"}
    command = [sys.executable, "-m", "tests.benchmarks.series", FOLDER]
    subprocess.run(command, env=os.environ | settings, check=True)
    return json.loads((FOLDER / "requests.json").read_text())


def milliseconds(api, path):
    started = time.perf_counter()
    api.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def after_an_edit(api, timeline, path):
    """The edit changes nothing but the version, which is all that the digests look at."""
    edit = {"id": str(uuid.uuid4()), "base_version": api.get(timeline).json()["version"]}
    api.post(f"{timeline}edits/", json=edit).raise_for_status()
    return milliseconds(api, path)


def time_requests(api, short, long):
    def spread(measure, *paths):
        return map(round, np.percentile([measure(api, *paths) for _ in range(REQUESTS)], (50, 95)))

    rows = [
        [name, *spread(milliseconds, request["path"]), short[name]["queries"], request["queries"]]
        for name, request in long.items()
    ]
    edited = spread(after_an_edit, long["A timeline"]["path"], long["Progress"]["path"])
    rows.append(["Progress, after an edit", *edited, "", ""])
    print_table("Requests", ["Milliseconds", "Median", "95th percentile", "Queries, 4 videos", "500"], rows)


def visit(page, project, video):
    page.goto(project, wait_until="commit")
    yield "Opening the project", page.evaluate("shown('.card')")
    page.wait_for_load_state("networkidle")
    for name, selectors in CLICKS.items():
        yield name, page.evaluate("selectors => clicked(...selectors)", selectors)
    page.goto(project + video, wait_until="commit")
    yield "Opening a video", page.evaluate("shown('video[data-frame]')")


def time_pages(browser, api, server, long):
    context = browser.new_context(base_url=server, viewport={"width": 1920, "height": 1080})
    context.add_cookies(
        [{"name": name, "value": value, "url": server} for name, value in api.cookies.items()]
    )
    context.add_init_script(PROBES)
    paths = [long[name]["path"].removeprefix("/api").rstrip("/") for name in ("The project", "A video")]
    page = context.new_page()
    visits = [dict(visit(page, *paths)) for _ in range(VISITS)]
    rows = [[name, round(np.median([each[name] for each in visits]))] for name in visits[0]]
    print_table("Pages, until painted", ["Milliseconds", "Median"], rows)


def main():
    requests = make_projects()
    with LiveServer(FOLDER) as server, sync_playwright() as playwright:
        api = server.owner()
        time_requests(api, requests["Short"], requests["Long"])
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=NO_TRAFFIC_OF_ITS_OWN
        )
        time_pages(browser, api, server.url, requests["Long"])
