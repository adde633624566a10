"""Fills the data folder with a long series and a short one.

It runs in a process of its own, as Django can't change its database once another part has set it up.
"""

import io
import shutil
import sys
from datetime import timedelta
from pathlib import Path

import django
import numpy as np
from django.core.management import call_command
from django.db.models import F

from tests.benchmarks.series_team import add_teamwork, add_waiting_runs, share_of
from tests.live_server import PASSWORD, USERNAME
from tests.support.shots import dialogue_video
from tests.support.videos import ffmpeg
from tests.web_helpers import admiral_photo, encoded

SIZES = {"Short": (4, 12), "Long": (500, 100)}
FRAMES, LEADS, GUESTS, SLOTS, FACES, GROUPS, APPEARANCES = 30_000, 4, 8, 20, 5, 20, 20
SETUPS = [("context", {}), ("victer", {"stride": 2}), ("faces", {"stride": 2})]
EMBEDDER, EMBEDDING = "facenet-vggface2", 512

chance = np.random.default_rng(0)


def copy_of(row, **changes):
    """Another row with the same files, which are linked."""
    from annotations.jobs.control import finished_job

    copy = type(row).objects.get(pk=row.pk)
    copy.pk, copy.key = None, row._meta.get_field("key").default()
    copy.job = finished_job(row.job.project, row.job.kind)
    for name, value in changes.items():
        setattr(copy, name, value)
    copy.save()
    shutil.copytree(row.folder, copy.folder, copy_function=lambda old, new: Path(new).hardlink_to(old))
    return copy


def embedding():
    from annotations.embeddings import pack

    return pack(chance.normal(0, EMBEDDING**-0.5, EMBEDDING))


def add_videos(project, count, film):
    from annotations.jobs.control import finished_job
    from annotations.videos import add_video
    from tracking.discovery.models import Discovery
    from victer_web.celery import app

    app.loader.import_default_modules()
    first = add_video(project, "Episode 1", film)
    app.tasks[first.job.kind].apply([first.job_id], throw=True)
    first.refresh_from_db()
    app.tasks[first.proxy_job.kind].apply([first.proxy_job_id], throw=True)
    for number in range(2, count + 1):
        video = copy_of(first, name=f"Episode {number}", proxy_job=None)
        video.timelines.create(kind="truth")
        Discovery.objects.create(video=video, job=finished_job(project, "analyse"), embedder=EMBEDDER)
    return list(project.videos.all())


def add_cast(project, count):
    """Everyone is in every video's cast."""
    from annotations.faces import add_picture, settle

    cast = [project.characters.create(name=f"Actor {n + 1}", colour=n) for n in range(count)]
    face = add_picture(cast[0], io.BytesIO(encoded(admiral_photo())), "face.png")
    settle(face, [80, 50, 180, 170])
    for character in cast * FACES:
        copy_of(face, character=character, embedder=EMBEDDER, embedding=embedding())
    face.delete()
    return cast


def add_timelines(video, cast, marked):
    from tests.support.projects import add_run, mark

    def lane():
        return np.sort(chance.choice(FRAMES, 2 * SLOTS, replace=False)).reshape(-1, 2).tolist()

    seen = [*cast[:LEADS], *chance.choice(cast[LEADS:], GUESTS, replace=False)]
    if marked:
        mark(video, {each: lane() for each in seen}, done=[(0, FRAMES)])
    for method, options in SETUPS:
        add_run(video, {each: lane() if each in seen else [] for each in cast}, method, **options)


def add_groups(video):
    place = {"seconds": 2, "quality": 1, "frame": 0, "left": 0, "top": 0, "box": [0, 0, 9, 9]}
    for group in [video.discovery.groups.create() for _ in range(GROUPS)]:
        for track in range(APPEARANCES):
            group.appearances.create(origin=group, track=track, embedding=embedding(), **place)


def fill(film):
    from django.db import transaction

    from annotations.models import Job, User

    for name, (video_count, character_count) in SIZES.items():
        # Each has an owner of its own, so that the lists which span projects are short and long too.
        owner = User.objects.create_user(USERNAME if name == "Long" else name, password=PASSWORD)
        project = owner.projects.create(name=name)
        videos = add_videos(project, video_count + share_of(video_count), film)
        videos, spare = videos[:video_count], videos[video_count:]
        with transaction.atomic():
            cast = add_cast(project, character_count)
            for number, video in enumerate(videos):
                add_timelines(video, cast, marked=number % 2)
            add_groups(videos[1])
            add_teamwork(owner, videos, spare)
            project.jobs.update(state=Job.State.DONE, attempt=1)
            add_waiting_runs(videos)
    # So that no job counts as having just ended.
    Job.objects.update(updated_at=F("updated_at") - timedelta(hours=1))


def main(folder):
    django.setup()
    call_command("migrate", verbosity=0)
    reel = dialogue_video(folder / "reel.mp4", "ABABCDCDEF", frames_each=100)
    ffmpeg("-stream_loop", FRAMES // 1000 - 1, "-i", reel, "-c", "copy", folder / "film.mp4")
    fill(folder / "film.mp4")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
