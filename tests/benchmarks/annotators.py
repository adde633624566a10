"""How long a save takes while many people edit, each in a video of their own, and a run goes on."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from tests.cluster.annotators import editing, hire, run_going_on
from tests.cluster.sites import Cluster, Site, long_film
from tests.live_server import LiveServer

SECONDS, PAUSE_SECONDS = 60, 2


def measure(name, site, count, folder):
    film = site.add_film(long_film(folder / "film.mp4", 2400))
    annotators = hire(site, film["project"], count, count, folder)
    site.wait_until_idle()
    with run_going_on(site, film), editing(site, annotators, PAUSE_SECONDS):
        time.sleep(SECONDS)
    saves = [seconds * 1000 for each in annotators for seconds in each.seconds]
    times = " | ".join(f"{each:.0f} ms" for each in np.percentile(saves, [50, 95, 100]))
    errors = sum(len(each.errors) for each in annotators)
    print(f"| {name} | {count} | {len(saves)} | {errors} | {times} |", flush=True)


def main():
    print("| Database | Annotators | Saves | Errors | Median | 95th percentile | Slowest |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder, "data")) as server:
        measure("SQLite", Site(server), 10, Path(folder))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        cluster = Cluster(Path(folder, "data"), running)
        cluster.add_machine()
        cluster.add_machine()
        measure("PostgreSQL", cluster, 50, Path(folder))
