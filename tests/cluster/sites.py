"""The two set-ups, each with a project to work in."""

import os
import shutil
import signal
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import numpy as np
import psutil

from tests.cluster.services import Nginx, Postgres, Redis, Workers
from tests.live_server import VICTER, LiveServer, eventually, send_csrf_token
from tests.support import CHECKOUT
from tests.support.videos import encode
from tests.web_helpers import admiral_photo, encoded, pilot_photo, upload

METRICS_TOKEN = "for the tests"


def long_film(path, frames):
    """Four minutes, and so eight chunks, in which the admiral and the pilot take turns."""
    photos = [admiral_photo(), pilot_photo()]
    pictures = [np.roll(photos[6 * frame // frames % 2], frame % 7, 1) for frame in range(frames)]
    return encode(path, pictures, rate=f"{frames}/240")


def victer(environment, *arguments):
    return subprocess.run([VICTER, *arguments], env=environment, capture_output=True, text=True, timeout=300)


def shell(server, script):
    command = [sys.executable, CHECKOUT / "manage.py", "shell", "-v0", "-c", script]
    return subprocess.check_output(command, env=server.environment, text=True)


class Site:
    """A server on SQLite. `client` is its first account."""

    tls = None

    def __init__(self, server):
        self.server, self.machines, self.url = server, [server], server.url
        self.client = server.owner()

    def get(self, path, **query):
        return self.client.get(f"/api/{path}/", params=query).raise_for_status().json()

    def post(self, path, **body):
        return self.client.post(f"/api/{path}/", json=body).raise_for_status().json()

    def new_project(self):
        return self.post("projects", name="Film")["id"]

    def add_video(self, project, file):
        url = upload(self.client, project, file.read_bytes(), file.name)
        self.finished(self.client.get(url).json()["job"]["id"])
        return self.client.get(url).json()

    def add_film(self, file):
        """A video with its proxy, ready for runs, in a project of its own. Its analysis is cancelled."""
        project = self.new_project()
        for name, photo in [("Admiral", admiral_photo()), ("Pilot", pilot_photo())]:
            form = {"character": self.post("characters", project=project, name=name)["id"]}
            self.client.post("/api/faces/", data=form, files={"file": ("face.png", encoded(photo))})
        video = self.add_video(project, file)
        self.cancel_analyses()
        self.wait_until_idle()
        return self.get(f"videos/{video['id']}")

    def cancel_analyses(self):
        for job in self.queue():
            if job["kind"] == "analyse":
                self.post(f"jobs/{job['id']}/cancel")

    def wait_until_idle(self, workers=1):
        def idle():
            free = [
                each for each in self.get("workers")["results"] if each["idle"] and each["queue"] == "long"
            ]
            return len(free) >= workers and not self.queue()

        eventually(idle)

    def queue(self):
        return self.get("jobs")["results"]

    def job(self, job):
        """As the jobs page has it."""

        def listed():
            jobs = self.queue() + self.get("jobs", ended=True)["results"]
            return next((each for each in jobs if each["id"] == job), None)

        return eventually(listed)

    def finished(self, job):
        eventually(lambda: self.get(f"jobs/{job}")["state"] not in ("queued", "running"))
        found = self.job(job)
        assert found["state"] == "done", found
        return found

    def result(self, run):
        """All that a run found, once it has ended."""
        self.finished(run["job"]["id"])
        run = self.get(f"runs/{run['id']}")
        slots = self.get(f"timelines/{run['timeline']}")["slots"]
        assert slots
        boxes = self.get(f"runs/{run['id']}/boxes", start=0, end=2000)
        return [slot | {"id": None} for slot in slots], boxes, self.get(f"runs/{run['id']}/epochs")

    def chunks(self):
        """The cached chunks, with what tells each from a later copy."""
        paths = self.server.data_dir.glob("cache/analyses/*/*/*-*.npz")
        return {(path, path.stat().st_ino) for path in paths}

    def clear_cache(self):
        shutil.rmtree(self.server.data_dir / "cache" / "analyses", ignore_errors=True)

    def worker_of(self, job):
        """The machine and the process that are doing the job."""
        name = eventually(lambda: (found := self.job(job))["state"] == "running" and found["worker"])
        for machine in self.machines:
            for process in machine.descendants():
                with suppress(psutil.Error):
                    if name in process.cmdline():
                        return machine, process
        raise AssertionError(f"No process is {name}.")


class Cluster(Site):
    """nginx with TLS, a web server that works on quick checks alone, PostgreSQL, Redis and workers."""

    def __init__(self, data_dir, running):
        self._running = running
        self.postgres, self.redis = running.enter_context(Postgres()), running.enter_context(Redis())
        server = LiveServer(
            data_dir,
            *("--queues", "short"),
            DATABASE_URL=self.postgres.new_database("victer"),
            REDIS_URL=self.redis.url,
            VICTER_HTTPS="1",
            VICTER_LOG_FORMAT="json",
            VICTER_LOG_LEVEL="INFO",
            VICTER_METRICS_TOKEN=METRICS_TOKEN,
        )
        self.nginx = running.enter_context(Nginx(running.enter_context(server)))
        self.tls = ssl.create_default_context(cafile=self.nginx.certificate)
        self.server, self.machines, self.url = server, [], f"https://127.0.0.1:{self.nginx.port}"
        self.client = server.sign_in(self.stranger())

    def stranger(self):
        options = {"verify": self.tls, "headers": {"Origin": self.url}, "timeout": 60, "trust_env": False}
        return send_csrf_token(httpx.Client(base_url=self.url, **options))

    def add_machine(self, pinned=True):
        cores = sorted(os.sched_getaffinity(0))
        core = cores[len(self.machines) % len(cores)] if pinned else None
        self.machines.append(self._running.enter_context(Workers(self.server, core)))
        self.wait_until_idle(len(self.machines))

    @contextmanager
    def paused(self, process):
        """Between two of its transactions: one that is paused inside holds the others up for a minute."""
        with self.postgres.connect("victer") as database:

            def caught_between():
                process.send_signal(signal.SIGSTOP)
                eventually(lambda: process.status() == psutil.STATUS_STOPPED)
                time.sleep(0.2)
                if not database.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchone():
                    return True
                process.resume()
                return False

            eventually(caught_between)
        try:
            yield
        finally:
            process.resume()
