"""Reviewing a film's run, timed through the API of a real server with its workers."""

import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np

from tests.benchmarks.clips import made, print_table
from tests.benchmarks.joined_films import film
from tests.live_server import LiveServer, eventually
from tests.support import CHECKOUT
from tracking.engine import arrays
from tracking.engine.context.review.basis import Basis

FILMS = ((300, 5), (7200, 5), (7200, 30))  # seconds, and characters
ANSWERS, SLOTS, CHARACTERS = 8, 10_000, 30


def film_file(seconds, characters):
    def make(path):
        analysis, references, truth = film(seconds, characters)
        arrays.write(
            path, Basis(analysis, list(truth), references, {}).table() | {"times": analysis.clock.edges}
        )

    return made(f"film-{seconds}-{characters}.npz", make)


def timed(work, *arguments, **more):
    started = time.perf_counter()
    return work(*arguments, **more), time.perf_counter() - started


class Correcting:
    def __init__(self, api, run):
        self.api, self.run, self.video = api, run, api.get(f"/api/videos/{run['video']}/").json()
        self.seconds = {}
        self.pk = self.time("Copy the run", self.post, "/api/corrections/", run=run["id"])["id"]
        self.url = f"/api/corrections/{self.pk}/"
        self.asked = self.time("First questions", self.questions)

    def time(self, label, work, *arguments, **more):
        result, self.seconds[label] = timed(work, *arguments, **more)
        return result

    def get(self, url, **params):
        return self.api.get(url, params=params).raise_for_status()

    def post(self, url, **body):
        return self.api.post(url, json=body).raise_for_status().json()

    def questions(self):
        return eventually(lambda: self.get(self.url).json()["questions"], 120)

    def say(self, route, **said):
        """Until the page has the change in hand."""
        answer = self.post(f"{self.url}{route}/", **said)["id"]
        version = eventually(lambda: self.get(f"/api/answers/{answer}/").json()["version"], 120)
        change = self.get(f"/api/timelines/{self.pk}/changes/", since=version - 1).json()
        assert change["before"]["slots"] != change["after"]["slots"]

    def time_answers(self):
        """Every answer goes against the timeline, which is the slow case. Half are clicks on a box."""
        effects, waits = [], []
        for number in range(ANSWERS):
            who, start, end, track = next(each for each in self.asked if each["track"] is not None).values()
            slots = self.get(f"/api/timelines/{self.pk}/").json()["slots"]
            there = any(slot["character"] == who and slot["start"] <= start < slot["end"] for slot in slots)
            if number % 2:
                route, said = (
                    "name-track",
                    {"character": None if there else who, "track": track, "frame": start},
                )
            else:
                route, said = "answer", {"character": who, "start": start, "end": end, "present": not there}
            effects.append(timed(self.say, route, **said)[1])
            self.asked, wait = timed(self.questions)
            waits.append(wait)
        self.seconds["An answer's effect, median"] = np.median(effects)
        self.seconds["An answer's effect, slowest"] = max(effects)
        self.seconds["The next question, slowest"] = max(waits)

    def time_newcomer(self):
        """The longest face of the opening is said to be someone new, who is looked for in every window."""
        tracks = self.get(f"{self.url}boxes/", start=0, end=2000).json()
        track = max(tracks, key=lambda one: sum(bool(sample["face"]) for sample in one["samples"]))
        who = self.post("/api/characters/", project=self.video["project"], name="Newcomer")["id"]
        self.time("Naming someone new", self.say, "name-track", character=who, track=track["id"], frame=0)
        self.questions()

    def time_restart(self):
        self.time("Questions after a restart", lambda: (self.post(f"{self.url}prepare/"), self.questions()))

    def time_the_rest(self):
        run, middle = f"/api/runs/{self.run['id']}/", self.video["frames"] // 2
        slots = self.time("Open the correction", self.get, f"/api/timelines/{self.pk}/").json()["slots"]
        self.time("Boxes of 500 frames", self.get, f"{run}boxes/", start=middle, end=middle + 500)
        slot = {name: slots[0][name] for name in ("character", "start", "end")}
        self.time("Why a slot was named", self.get, f"{run}why/", **slot)
        self.time("MOTChallenge export", self.get, f"{run}mot/")
        self.time("Promote", self.post, f"{self.url}promote/")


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
    files = [str(film_file(*each)) for each in FILMS]
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder)) as server:
        api = server.owner()
        script = f"from tests.benchmarks.stored_runs import store; [*map(store, {files})]"
        command = [sys.executable, CHECKOUT / "manage.py", "shell", "-v", "0", "-c", script]
        subprocess.run(command, env=server.environment, check=True)
        runs, corrections, memory = api.get("/api/runs/").json()["results"][::-1], [], []
        for run in runs:
            corrections.append(one := Correcting(api, run))
            one.time_answers()
            one.time_newcomer()
            one.time_the_rest()
            memory.append(round(server.find_process("short").memory_info().rss / 1e6))
            server.stop()
            server.start()
            one.time_restart()
        header = ["", *(f"{seconds} s, {characters} characters" for seconds, characters in FILMS)]
        rows = [[label, *(one.seconds[label] for one in corrections)] for label in one.seconds]
        print_table("Correcting, in seconds through the API", header, [*rows, ["The worker, MB", *memory]])
        header = ["Slots in each", "Disagreements", "Figures", "List of disagreements"]
        print_table("Comparing, in seconds through the API", header, [time_comparison(api, runs[1])])
