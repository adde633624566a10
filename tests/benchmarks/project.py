"""A project's pages with 500 videos and 100 characters. Run it on an idle machine."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import django
import numpy as np

from tests.benchmarks.clips import print_table

VIDEOS, CHARACTERS, LEADS, GUESTS, SLOTS, FRAMES = 500, 100, 4, 8, 20, 30_000
SETUPS = [("context", {}), ("victer", {"stride": 2}), ("faces", {"stride": 2})]
REPEATS = 9


def fill(project):
    """Everyone is in every cast. Half of the videos have ground truth, and all have three runs."""
    from annotations.models import Character, Stretch, TimelineSlot
    from tests.support.projects import add_run, add_timed_video

    random = np.random.default_rng(0)
    videos = [add_timed_video(project, f"Episode {n + 1}", np.arange(FRAMES + 1) / 25) for n in range(VIDEOS)]
    cast = Character.objects.bulk_create(
        Character(project=project, name=f"Actor {n + 1}", colour=n) for n in range(CHARACTERS)
    )
    casting = Character.videos.through
    casting.objects.bulk_create(casting(video=video, character=each) for video in videos for each in cast)

    def lane():
        return np.sort(random.choice(FRAMES, 2 * SLOTS, replace=False)).reshape(-1, 2).tolist()

    for number, video in enumerate(videos):
        seen = [*cast[:LEADS], *random.choice(cast[LEADS:], GUESTS, replace=False)]
        if number % 2:
            truth = video.truth
            Stretch.objects.create(timeline=truth, state="done", start=0, end=FRAMES)
            TimelineSlot.objects.bulk_create(
                TimelineSlot(timeline=truth, character=each, start=start, end=end)
                for each in seen
                for start, end in lane()
            )
        for method, options in SETUPS:
            add_run(video, {each: lane() if each in seen else [] for each in cast}, method, **options)
    return cast


def timed(client, url):
    from django.db import connection

    queries = []
    with connection.execute_wrapper(lambda execute, *query: queries.append(1) or execute(*query)):
        started = time.perf_counter()
        answer = client.get(url)
        spent = time.perf_counter() - started
    assert answer.status_code == 200, answer.content
    return spent * 1e3, len(queries), len(answer.content) // 1000


def measure():
    django.setup()
    from django.core.management import call_command
    from django.db import transaction
    from django.test import Client

    from annotations.models import User
    from tests.support.projects import mark
    from tracking.overview.models import Digest

    call_command("migrate", verbosity=0)
    user = User.objects.create(username="owner")
    project = user.projects.create(name="Series")
    with transaction.atomic():
        cast = fill(project)
    client = Client(headers={"host": "localhost"})
    client.force_login(user)

    own = f"/api/projects/{project.pk}"
    pages = {
        "Progress": f"{own}/overview/?reveal=true",
        "Methods": f"{own}/comparison/?reveal=true",
        "Screen time": f"{own}/screen-time/",
        "Together": f"{own}/together/",
        "Search": f"{own}/search/?present={cast[0].pk}&present={cast[1].pk}&absent={cast[2].pk}",
        "Screen time as CSV": f"{own}/screen-time/csv/",
        "The project": f"{own}/",
        "Its videos": f"/api/videos/?project={project.pk}&page_size=1000",
        "Its characters": f"/api/characters/?project={project.pk}&page_size=1000",
    }
    rows = []
    for name, url in pages.items():
        times, queries, sizes = zip(*(timed(client, url) for _ in range(REPEATS)), strict=True)
        rows.append([name, round(median(times)), queries[-1], sizes[-1]])
    mark(project.videos.all()[1], {}, unsure=[(0, 100)])
    rows.append(["Progress, once after an edit", *map(round, timed(client, pages["Progress"]))])
    Digest.objects.all().delete()
    rows.append(["Progress, once with no digests", *map(round, timed(client, pages["Progress"]))])
    print_table(
        f"A project of {VIDEOS} videos and {CHARACTERS} characters", ["Request", "ms", "Queries", "kB"], rows
    )


def main():
    """In a process of its own, as Django can't change its database once another part has set it up."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"VICTER_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "victer_web.settings"}
        subprocess.run([sys.executable, "-m", __name__], env=os.environ | settings, check=True)


if __name__ == "__main__":
    measure()
