"""The job that prepares a video for the browser. Only workers import this."""

import hashlib
from dataclasses import asdict

from annotations.jobs.lease import Lease, job_task
from annotations.media.probe import probe
from annotations.media.proxy import make_proxy
from annotations.media.thumbnails import make_thumbnails
from annotations.models import Job, Timeline, Video
from annotations.videos import video_prepared, video_probed

PROXY_SHARE = 0.9


@job_task(Job.Kind.PREPARE_VIDEO)
def prepare_video(lease: Lease) -> None:
    video = lease.job.video
    lease.progress("Reading the video", 0)
    file = probe(video.original, video.name)
    video_probed.send(Video, video=video, clock=file.clock)
    with video.original.open("rb") as original:
        sha256 = hashlib.file_digest(original, "sha256").hexdigest()

    scratch = lease.scratch()
    (scratch / Video.TIMESTAMPS).write_bytes(file.clock.edges.astype("<f8").tobytes())
    make_proxy(file, scratch / Video.PROXY, lambda share: lease.progress("Converting", share * PROXY_SHARE))
    lease.progress("Making thumbnails", PROXY_SHARE)
    filmstrip = make_thumbnails(file, scratch)

    with lease.finishing():
        Video.objects.filter(pk=video.pk).update(
            sha256=sha256,
            frames=file.clock.frames,
            width=file.width,
            height=file.height,
            duration=file.clock.duration,
            filmstrip=asdict(filmstrip),
            missing=False,
        )
        Timeline.objects.create(video=video, kind=Timeline.Kind.TRUTH)
        for made in list(scratch.iterdir()):
            made.replace(video.folder / made.name)
        video.refresh_from_db()
        video_prepared.send(Video, video=video)
