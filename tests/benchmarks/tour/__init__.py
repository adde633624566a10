"""One video's way through a new server: in Chromium, through the API and in the terminal."""

import re
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tests.benchmarks.browsing import signed_in_page
from tests.benchmarks.tour.api import through_the_api
from tests.benchmarks.tour.browser import PLAYABLE, bring_in, find_and_track, review
from tests.benchmarks.tour.figures import Figures
from tests.benchmarks.tour.terminal import in_the_terminal
from tests.live_server import VICTER, LiveServer, eventually


@contextmanager
def new_server():
    """With its models downloaded and converted, its workers started, and no analysis cached."""
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder) / "data") as server:
        subprocess.run([VICTER, "models", "pull"], env=server.environment, check=True, capture_output=True)
        api = server.owner()
        eventually(lambda: api.get("/api/workers/").json()["count"] >= 3)
        yield server, api, Path(folder)


def _peak_megabytes(process):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


def seconds_until_playable(file):
    with new_server() as (server, api, _), signed_in_page(server, api) as page:
        bring_in(page, api, file, figures := Figures())
    return figures.seconds["Browser", PLAYABLE]


@cache
def tour(file):
    figures = Figures()
    with new_server() as (server, api, folder):
        with signed_in_page(server, api) as page:
            workspace, began = bring_in(page, api, file, figures)
            find_and_track(page, api, workspace.details["id"], began, figures)
            figures.worker_megabytes = _peak_megabytes(server.find_process("long@"))
            review(page, figures)
        through_the_api(api, workspace.details, figures, folder)
        server.stop()
        in_the_terminal(server, file, figures, folder)
    return figures
