"""The jobs that prepare a video for the browser. Only workers import this."""

import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

from django.db import transaction

from annotations.converting import convert, pixels_in
from annotations.errors import UserError
from annotations.jobs.control import start_job
from annotations.jobs.lease import Lease, job_task
from annotations.media.preview import make_preview
from annotations.media.probe import VideoFile, probe
from annotations.media.thumbnails import Filmstrip, make_thumbnails
from annotations.models import Job, Timeline, Video
from annotations.videos import video_prepared, video_probed


@job_task(Job.Kind.PREPARE_VIDEO)
def prepare_video(lease: Lease) -> None:
    video, scratch = lease.job.video, lease.scratch()
    lease.progress("Reading the video", 0)
    file = probe(video.original, video.name)
    video_probed.send(Video, video=video, clock=file.clock)
    (scratch / Video.TIMESTAMPS).write_bytes(file.clock.edges.astype("<f8").tobytes())
    with ThreadPoolExecutor(1) as beside:
        checksum = beside.submit(_checksum, video.original)
        rough_strip = _preview(lease, file)
        filmstrip = rough_strip or _proxy(lease, file)

    with lease.finishing():
        Video.objects.filter(pk=video.pk).update(
            sha256=checksum.result(),
            frames=file.clock.frames,
            width=file.width,
            height=file.height,
            duration=file.clock.duration,
            filmstrip=asdict(filmstrip),
            missing=False,
        )
        Timeline.objects.create(video=video, kind=Timeline.Kind.TRUTH)
        _put_in_place(scratch, video)
        video.refresh_from_db()
        video_prepared.send(Video, video=video)
        if rough_strip:
            later = start_job(video.project, Job.Kind.MAKE_PROXY, pixels=pixels_in(file))
            Video.objects.filter(pk=video.pk).update(previewing=True, proxy_job=later)


@job_task(Job.Kind.MAKE_PROXY)
def replace_preview(lease: Lease) -> None:
    video = lease.job.previewed_video
    lease.progress("Reading the video", 0)
    filmstrip = _proxy(lease, probe(video.original, video.name))
    with lease.finishing():
        Video.objects.filter(pk=video.pk).update(previewing=False, filmstrip=asdict(filmstrip))
        _put_in_place(lease.scratch(), video)
        transaction.on_commit(partial((video.folder / Video.PREVIEW).unlink, missing_ok=True))


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _preview(lease: Lease, file: VideoFile) -> Filmstrip | None:
    """None if the video can't have one, or the disk would be left without room for the proxy."""
    target = lease.scratch() / Video.PREVIEW
    if shutil.disk_usage(target.parent).free < 2 * file.path.stat().st_size:
        return None
    keys = make_preview(file, target, partial(lease.progress, "Reading the video"))
    try:
        return make_thumbnails(file, target, keys) if keys else None
    except UserError:
        # A damaged frame, for which the proxy will have the one before.
        target.unlink()
        return None


def _proxy(lease: Lease, file: VideoFile) -> Filmstrip:
    target = lease.scratch() / Video.PROXY
    convert(lease, file, target)
    lease.progress("Making thumbnails", 1)
    return make_thumbnails(file, target)


def _put_in_place(scratch: Path, video: Video) -> None:
    for made in list(scratch.iterdir()):
        made.replace(video.folder / made.name)
