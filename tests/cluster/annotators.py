"""Annotators who draw slots as the editor does: with two sockets open, and each edit sent until saved."""

import asyncio
import json
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Event

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.cluster.sites import shell
from tests.support.videos import numbered_video

FRAMES = 500
CSRF = "a" * 32

_SIGN_IN = """
import json, uuid
from django.test import Client
from annotations.models import Project, User

sessions = []
for _ in range({count}):
    user, client = User.objects.create(username=uuid.uuid4().hex), Client()
    Project.objects.get(pk={project}).members.add(user)
    client.force_login(user)
    sessions.append(client.session.session_key)
print(json.dumps(sessions))
"""


@dataclass
class Annotator:
    session: str
    project: int
    timeline: int
    character: int
    saved: list = field(default_factory=list)
    seconds: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    heard: int = 0
    """The latest version that the timeline's socket has told of."""
    version: int = 0

    async def work(self, site, pause, stop):
        headers = {"Cookie": f"victer_session={self.session}; csrftoken={CSRF}", "Origin": site.url}
        paths = [f"timelines/{self.timeline}", f"projects/{self.project}/jobs"]
        sockets = [asyncio.create_task(self._listen(site, path, headers)) for path in paths]
        options = {"verify": site.tls or False, "timeout": 60, "trust_env": False}
        chance = random.Random(self.character)
        async with httpx.AsyncClient(base_url=site.url, headers=headers, **options) as client:
            await asyncio.sleep(chance.uniform(0, 2 * pause))
            while not stop.is_set() and len(self.saved) < FRAMES:
                await self._draw(client)
                await asyncio.sleep(chance.uniform(0.5, 1.5) * pause)
        async with asyncio.timeout(60):
            while self.heard < self.version:
                await asyncio.sleep(0.1)
        for socket in sockets:
            socket.cancel()

    async def _draw(self, client):
        start = len(self.saved)
        slot = {"id": str(uuid.uuid4()), "character": self.character, "start": start, "end": start + 1}
        edit = {"id": str(uuid.uuid4()), "base_version": self.version, "put": [slot]}
        for _ in range(240):
            began = time.perf_counter()
            try:
                url = f"/api/timelines/{self.timeline}/edits/"
                answer = (await client.post(url, json=edit, headers={"X-CSRFToken": CSRF})).raise_for_status()
            except httpx.HTTPError as error:
                self.errors.append(error)
                await asyncio.sleep(0.5)
            else:
                self.seconds.append(time.perf_counter() - began)
                self.version = answer.json()["version"]
                self.saved.append(slot["id"])
                return
        raise self.errors[-1]

    async def _listen(self, site, path, headers):
        url = f"{site.url.replace('http', 'ws')}/ws/{path}/"
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(
                    url, additional_headers=headers, ssl=site.tls, proxy=None, open_timeout=60
                ) as socket:
                    async for message in socket:
                        self.heard = json.loads(message).get("version", self.heard)
            self.errors.append(f"The socket of {path} closed.")
            await asyncio.sleep(1)


def hire(site, project, count, videos, folder):
    """Members who have a character each, and share `videos` videos."""
    file = numbered_video(folder / "numbers.mp4", frames=FRAMES)
    timelines = []
    for _ in range(videos):
        timelines.append(site.add_video(project, file)["truth"])
        site.cancel_analyses()
    sessions = json.loads(shell(site.server, _SIGN_IN.format(count=count, project=project)))
    return [
        Annotator(
            session,
            project,
            timelines[n % videos],
            site.post("characters", project=project, name=session)["id"],
        )
        for n, session in enumerate(sessions)
    ]


@contextmanager
def editing(site, annotators, pause):
    """They edit about every `pause` seconds meanwhile. Then each must find just what was acknowledged."""
    stop = Event()

    async def everyone():
        await asyncio.gather(*(each.work(site, pause, stop) for each in annotators))

    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(asyncio.run, everyone())
        try:
            yield
        finally:
            stop.set()
        working.result()
    for number in {each.timeline for each in annotators}:
        timeline, team = (
            site.get(f"timelines/{number}"),
            [each for each in annotators if each.timeline == number],
        )
        assert timeline["version"] == sum(len(each.saved) for each in team)
        for each in team:
            assert each.saved
            assert [
                slot["id"] for slot in timeline["slots"] if slot["character"] == each.character
            ] == each.saved


@contextmanager
def run_going_on(site, video):
    """One that trains for far longer than any test lasts."""
    training = {"epochs": 100, "triplet_epochs": 100, "steps": 400}
    job = site.post("runs", video=video["id"], method="faces", finetune="top", training=training)["job"]["id"]
    site.worker_of(job)
    yield
    assert site.job(job)["state"] == "running"
    site.post(f"jobs/{job}/cancel")
