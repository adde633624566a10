"""The product's targets, each beside what it measures now. Run it on an idle machine."""

import gzip
import time

import numpy as np

from tests.benchmarks import inputs
from tests.benchmarks.browsing import signed_in_page, wait_for_text
from tests.benchmarks.clips import print_table
from tests.benchmarks.large_file import peak_web_megabytes
from tests.benchmarks.project import slowest_request
from tests.benchmarks.tour import new_server, seconds_until_playable, tour
from tests.benchmarks.tour.browser import FIRST_CUTS, FIRST_PEOPLE, PREDICTED
from tests.browser.steps import button

STARTS = 5


def first_page():
    def start():
        server.stop()
        page.goto("about:blank")
        started = time.perf_counter()
        server.start()
        page.goto("/", wait_until="commit")
        wait_for_text(page, "New project")
        return time.perf_counter() - started

    with new_server() as (server, api, _), signed_in_page(server, api) as page:
        seconds = np.median([start() for _ in range(STARTS)])
    yield "A warm `victer serve` to its first page", "3 s", f"{seconds:.1f} s", seconds <= 3


def playable():
    for codec, file, target, runs in (
        ("H.264", inputs.five_minutes_1080, 5, STARTS),
        ("HEVC", inputs.five_minutes_hevc, 150, 1),
    ):
        what = f"Upload finished to playable, five minutes of 1080p {codec}"
        seconds = np.median([seconds_until_playable(file()) for _ in range(runs)])
        yield what, f"{target} s", f"{seconds:.1f} s", seconds <= target


def first_prediction():
    seconds = tour(inputs.five_minutes_720()).seconds
    cuts, people, predicted = (seconds["Browser", step] for step in (FIRST_CUTS, FIRST_PEOPLE, PREDICTED))
    measured = f"{predicted:.0f} s; the first shots at {cuts:.0f} s, and people at {people:.0f} s"
    yield "Upload to first predicted timeline, five minutes of 720p", "90 s", measured, predicted <= 90


def large_project():
    milliseconds, name, grows = slowest_request()
    measured = f"{milliseconds} ms ({name.lower()}); {'a' if grows else 'no'} query count grows"
    what = "The slowest request among 500 videos and 100 characters, 95th percentile"
    yield what, "200 ms", measured, milliseconds <= 200 and not grows


def ten_times_longer():
    short, long = tour(inputs.tenth_of_the_film()), tour(inputs.film())
    for what, unit, target, (few, many) in (
        ("time", "s", 11, (each.seconds["Browser", PREDICTED] for each in (short, long))),
        ("memory", "MB", 1.5, (each.worker_megabytes for each in (short, long))),
    ):
        measured = f"{many / few:.2f} times: {few:,.0f} and {many:,.0f} {unit}"
        yield f"A video ten times longer: {what}", f"{target} times", measured, many / few <= target


def large_file():
    with new_server() as (server, _, _):
        peak, up, down = peak_web_megabytes(server)
    measured = f"{peak} MB, at {up:,} MB/s up and {down:,} down"
    yield "The web process, while 5 GB are uploaded and streamed", "300 MB", measured, peak < 300


def first_load():
    with new_server() as (server, api, _), signed_in_page(server, api) as page:
        responses = []
        page.on("response", lambda response: responses.append(response))
        page.goto("/", wait_until="networkidle")
        button(page, "New project").first.wait_for()
        scripts = [each.body() for each in responses if each.url.endswith(".js")]
    size = sum(len(gzip.compress(script)) for script in scripts) / 1000
    yield "JavaScript on first load, gzipped", "300 kB", f"{size:.0f} kB", size < 300


def main():
    parts = (first_page, playable, first_prediction, large_project, ten_times_longer, large_file, first_load)
    rows = ([*row, "Yes" if met else "**No**"] for part in parts for *row, met in part())
    print_table("Targets", ["What", "Target", "Measured", "Met"], rows)
