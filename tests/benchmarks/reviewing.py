"""Answers and comparisons, timed through the API of a real server with its workers."""

import math
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np

from tests.benchmarks.cases import joined
from tests.benchmarks.clips import clips, made, print_table
from tests.live_server import LiveServer, eventually
from tests.support import CHECKOUT
from tracking.engine import arrays
from tracking.engine.context.review.basis import Basis

LENGTHS, ANSWERS, SLOTS, CHARACTERS = (300, 7200), 8, 10_000, 30


def film(seconds):
    """The clips' analyses, one after another, with the cast of the first."""

    def make(path):
        analyses = [clip.analysis for clip in clips()] * math.ceil(seconds / 600)
        count = np.searchsorted(np.cumsum([one.clock.duration for one in analyses]), seconds) + 1
        whole, first = joined(analyses[:count]), clips()[0]
        basis = Basis(whole, list(first.cast), first.references, {})
        arrays.write(path, basis.table() | {"times": whole.clock.edges})

    return made(f"film-{seconds}.npz", make)


def timed(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def time_answers(api, run):
    def questions():
        return eventually(lambda: api.get(url).json()["questions"])

    def effect(route, said):
        """Until the page has the change in hand."""
        answer = api.post(f"{url}{route}/", json=said).raise_for_status().json()["id"]
        version = eventually(lambda: api.get(f"/api/answers/{answer}/").json()["version"], 120)
        return api.get(f"/api/timelines/{pk}/changes/", params={"since": version - 1}).json()

    pk = api.post("/api/corrections/", json={"run": run["id"]}).json()["id"]
    url = f"/api/corrections/{pk}/"
    (asked, opening), effects, asking, changed = timed(questions), [], [], 0
    for number in range(ANSWERS):
        who, start, end, track = next(each for each in asked if each["track"] is not None).values()
        slots = api.get(f"/api/timelines/{pk}/").json()["slots"]
        there = any(slot["character"] == who and slot["start"] <= start < slot["end"] for slot in slots)
        # Every answer goes against the timeline, which is the slow case. Half are clicks on a box.
        if number % 2:
            route, said = "name-track", {"character": None if there else who, "track": track, "frame": start}
        else:
            route, said = "answer", {"character": who, "start": start, "end": end, "present": not there}
        change, seconds = timed(effect, route, said)
        changed += change["before"]["slots"] != change["after"]["slots"]
        asked, wait = timed(questions)
        effects.append(seconds)
        asking.append(wait)
    return [opening, np.median(effects), max(effects), np.median(asking), f"{changed} of {ANSWERS}"]


def time_comparison(api, run):
    video = api.get(f"/api/videos/{run['video']}/").json()
    cast = [
        api.post("/api/characters/", json={"project": video["project"], "name": f"Actor {number}"}).json()[
            "id"
        ]
        for number in range(CHARACTERS)
    ]
    other = api.post("/api/corrections/", json={"run": run["id"]}).json()["id"]
    eventually(lambda: api.get(f"/api/corrections/{other}/").json()["questions"])
    chance, room = np.random.default_rng(1), video["frames"] * CHARACTERS // (SLOTS + CHARACTERS)
    for pk in (video["truth"], other):
        starts = np.arange(SLOTS) // CHARACTERS * room + chance.integers(room // 3, size=SLOTS)
        ends = starts + chance.integers(25, room // 2, size=SLOTS)
        put = [
            {"id": str(uuid.uuid4()), "character": cast[number % CHARACTERS], "start": start, "end": end}
            for number, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True))
        ]
        old = api.get(f"/api/timelines/{pk}/").json()
        edit = {"id": str(uuid.uuid4()), "base_version": old["version"], "put": put}
        edit["delete"] = [slot["id"] for slot in old["slots"]]
        api.post(f"/api/timelines/{pk}/edits/", json=edit).raise_for_status()

    def get(what):
        return api.get(f"/api/timelines/{other}/{what}").raise_for_status().json()

    listing = "disagreements/?limit=1000"
    seconds = [np.median([timed(get, what)[1] for _ in range(3)]) for what in ("score/", listing)]
    return [SLOTS, get(listing)["count"], *seconds]


def main():
    films = [film(seconds) for seconds in LENGTHS]
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder)) as server:
        api = server.owner()
        script = f"from tests.benchmarks.stored_runs import store; [*map(store, {[*map(str, films)]})]"
        command = [sys.executable, CHECKOUT / "manage.py", "shell", "-v", "0", "-c", script]
        subprocess.run(command, env=server.environment, check=True)
        runs = api.get("/api/runs/").json()["results"][::-1]
        lengths = [round(api.get(f"/api/videos/{run['video']}/").json()["duration"]) for run in runs]
        header = ["Seconds of video", "First questions", "An answer's effect", "Slowest", "Next question"]
        header.append("Changed slots")
        rows = ([seconds, *time_answers(api, run)] for seconds, run in zip(lengths, runs, strict=True))
        print_table("Answers, in seconds through the API", header, rows)
        header = ["Slots in each", "Disagreements", "Figures", "List of disagreements"]
        print_table("Comparing, in seconds through the API", header, [time_comparison(api, runs[-1])])
