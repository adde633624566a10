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
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
from websockets.sync.client import connect

from tests.benchmarks.browsing import signed_in_page
from tests.benchmarks.clips import print_table
from tests.live_server import LiveServer, eventually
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


class Timing(NamedTuple):
    name: str
    median: int
    p95: int
    few_queries: int | str = ""
    many_queries: int | str = ""


def in_the_folder(module, *arguments):
    settings = {"VICTER_DATA_DIR": str(FOLDER), "DJANGO_SETTINGS_MODULE": "victer_web.settings"}
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *arguments]
    return subprocess.check_output(command, env=os.environ | settings)


def make_projects():
    """Returns each one's requests."""
    if not (FOLDER / "complete").exists():
        shutil.rmtree(FOLDER, ignore_errors=True)
        in_the_folder("series", FOLDER)
        (FOLDER / "complete").touch()
    return json.loads(in_the_folder("series_requests"))


@contextmanager
def serving():
    """No worker takes the waiting runs, so the queue stays as long as the series."""
    shutil.rmtree(FOLDER / "broker", ignore_errors=True)
    with LiveServer(FOLDER, "--queues", "short,media") as server:
        api, ready = server.owner(), datetime.now(UTC).isoformat()

        def workers():
            return [
                each for each in api.get("/api/workers/").json()["results"] if each["heartbeat_at"] > ready
            ]

        eventually(lambda: len(workers()) == 2)
        yield server, api


def milliseconds(api, path):
    started = time.perf_counter()
    api.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def snapshot_milliseconds(api, path):
    """From connecting until a websocket has told of all that it watches."""
    messages = api.get("/api/jobs/?page_size=1").json()["count"] if path.endswith("/jobs/") else 1
    origin = str(api.base_url).rstrip("/")
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in api.cookies.items())}
    started = time.perf_counter()
    with connect(f"ws{origin[4:]}{path}", origin=origin, additional_headers=cookies, proxy=None) as socket:
        for _ in range(messages):
            socket.recv()
        return 1000 * (time.perf_counter() - started)


def after_an_edit(api, timeline, path):
    """The edit changes nothing but the version, which is all that the digests look at."""
    edit = {"id": str(uuid.uuid4()), "base_version": api.get(timeline).json()["version"]}
    api.post(f"{timeline}edits/", json=edit).raise_for_status()
    return milliseconds(api, path)


def time_requests(api, requests):
    def spread(measure, *paths):
        return map(round, np.percentile([measure(api, *paths) for _ in range(REQUESTS)], (50, 95)))

    def timing(name):
        short, long = requests["Short"][name], requests["Long"][name]
        measure = snapshot_milliseconds if long["path"].startswith("/ws/") else milliseconds
        return Timing(name, *spread(measure, long["path"]), short["queries"], long["queries"])

    paths = (requests["Long"][name]["path"] for name in ("A timeline", "Progress"))
    return [*map(timing, requests["Long"]), Timing("Progress, after an edit", *spread(after_an_edit, *paths))]


def slowest_request():
    """The worst 95th percentile in milliseconds, that request's name, and whether any query count grows."""
    requests = make_projects()
    with serving() as (_, api):
        timings = time_requests(api, requests)
    worst = max(timings, key=lambda each: each.p95)
    return worst.p95, worst.name, any(each.many_queries > each.few_queries for each in timings)


def visit(page, project, video):
    page.goto(project, wait_until="commit")
    yield "Opening the project", page.evaluate("shown('.card')")
    page.wait_for_load_state("networkidle")
    for name, selectors in CLICKS.items():
        yield name, page.evaluate("selectors => clicked(...selectors)", selectors)
    page.goto(project + video, wait_until="commit")
    yield "Opening a video", page.evaluate("shown('video[data-frame]')")


def time_pages(page, long):
    page.add_init_script(PROBES)
    paths = [long[name]["path"].removeprefix("/api").rstrip("/") for name in ("The project", "A video")]
    visits = [dict(visit(page, *paths)) for _ in range(VISITS)]
    rows = [[name, round(np.median([each[name] for each in visits]))] for name in visits[0]]
    print_table("Pages, until painted", ["Milliseconds", "Median"], rows)


def main():
    requests = make_projects()
    with serving() as (server, api):
        header = ["Milliseconds", "Median", "95th percentile", "Queries, 4 videos", "500"]
        print_table("Requests", header, time_requests(api, requests))
        with signed_in_page(server, api) as page:
            time_pages(page, requests["Long"])
