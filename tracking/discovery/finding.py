"""The job that analyses a video: it finds the cuts and the people, and leaves the cache ready for runs."""

import shutil
from collections.abc import Sequence

from annotations.cuts import record_detected
from annotations.embeddings import compare_faces_soon, pack
from annotations.faces import write_portrait
from annotations.jobs.lease import Lease
from annotations.media.pictures import write_jpeg
from annotations.media.probe import VideoFile, probe
from annotations.models import Job, Video
from tracking.discovery.models import Appearance
from tracking.engine.context.analysis.result import Analysis
from tracking.engine.discovery.people import Person
from tracking.engine.discovery.run import discover
from tracking.engine.discovery.stills import cut_stills
from tracking.runs import forget_unused_analysis
from tracking.toolkits import toolkit_for

ANALYSIS_SHARE = 0.9


def find_groups(lease: Lease) -> None:
    discovery = lease.job.discovery
    video, toolkit = discovery.video, toolkit_for(lease)
    file, analysis, people = analyse_video(video, lease)
    appearances = _write_stills(lease, file, analysis, people)

    with lease.finishing():
        record_detected(video, analysis.cuts.tolist())
        discovery.embedder = toolkit.choice.face_embedder
        discovery.save(update_fields=["embedder"])
        for person in people:
            group = discovery.groups.create()
            for track in person.tracks.tolist():
                appearances[track].group = appearances[track].origin = group
        Appearance.objects.bulk_create(appearances.values())
        compare_faces_soon(video.project)
        # An attempt that died between moving its files and committing has left them here.
        shutil.rmtree(discovery.folder, ignore_errors=True)
        lease.scratch().replace(discovery.folder)


def analyse_video(video: Video, lease: Lease) -> tuple[VideoFile, Analysis, list[Person]]:
    file = probe(video.original, video.name)

    def progress(share: float) -> None:
        lease.give_way_to(Job.Kind.TRACK)
        lease.progress("Finding shots and people", share * ANALYSIS_SHARE)

    try:
        return file, *discover(file, toolkit_for(lease), progress)
    finally:
        # The video may have been deleted while its analysis was still being written.
        forget_unused_analysis(video.sha256)


def _write_stills(
    lease: Lease, file: VideoFile, analysis: Analysis, people: Sequence[Person]
) -> dict[int, Appearance]:
    """Unsaved rows by track, whose pictures are in the scratch folder."""
    seconds = {int(track): float(time) for person in people for track, time in zip(*person, strict=True)}
    scratch, appearances = lease.scratch(), dict[int, Appearance]()
    for still in cut_stills(file, analysis, seconds):
        done = len(appearances) / len(seconds)
        lease.progress("Cutting out faces", ANALYSIS_SHARE + (1 - ANALYSIS_SHARE) * done)
        appearances[still.track] = row = Appearance(
            track=still.track,
            seconds=seconds[still.track],
            quality=float(analysis.tracks["quality"][still.track]),
            embedding=pack(analysis.tracks["face"][still.track]),
            frame=still.frame,
            left=still.left,
            top=still.top,
            box=list(still.box),
        )
        write_jpeg(still.image, row.picture_in(scratch))
        write_portrait(row.picture_in(scratch), still.box, row.portrait_in(scratch))
    return appearances
