"""Keeping each timeline's digest in step with it, so that no page reads a whole project's slots."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from annotations.comparing import Comparison, Marks, marks_of, origin
from annotations.models import Job, Timeline, Video
from annotations.timeline.clock import FrameClock
from annotations.timeline.presence import Presence
from annotations.timeline.slots import length
from tracking.overview.models import Digest
from tracking.runs import looked_for

# What figures can rest on. An annotator's own timeline counts only once it is settled as ground truth.
TRUTH, CORRECTION, PREDICTION = KINDS = ("truth", "correction", "prediction")


def refresh(**which: Any) -> None:
    """Digests those of these timelines that have changed, or whose ground truth has."""
    truth = Timeline.objects.filter(video=OuterRef("video"), kind=TRUTH).values("version")[:1]
    timelines = Timeline.objects.filter(
        video__job__state=Job.State.DONE, video__binned_at=None, kind__in=KINDS, **which
    )
    fresh = timelines.filter(digest__version=F("version"), digest__truth_version=Subquery(truth))
    stale: dict[int, set[int]] = {}
    for video, timeline in timelines.exclude(pk__in=fresh.values("pk")).values_list("video", "pk"):
        stale.setdefault(video, set()).add(timeline)
    for video, changed in stale.items():
        # One video at a time, so that nobody's edit waits for a whole project.
        with transaction.atomic():
            digests = list(_digests(video, changed))
            Digest.objects.filter(timeline__in=changed).delete()
            Digest.objects.bulk_create(digests, ignore_conflicts=True)


def _digests(video_id: int, changed: set[int]) -> Iterator[Digest]:
    video = Video.objects.prefetch_related("timelines").filter(pk=video_id).first()
    if not video or not (truth := video.truth):
        return
    clock, read = video.clock(), cache(marks_of)
    _, true_coverage = read(truth)
    for timeline in video.timelines.all():
        if timeline.pk in changed:
            digest = _digest(timeline, read(timeline), clock)
            digest.truth_version = truth.version
            if timeline != truth and not true_coverage.provisional:
                score = Comparison(truth, timeline, read=read).score()
                digest.iou, digest.precision, digest.recall = score.iou, score.precision, score.recall
                digest.truth_origin = origin(truth, timeline)
            yield digest


def _digest(timeline: Timeline, marks: Marks, clock: FrameClock) -> Digest:
    lanes, coverage = marks
    presence = Presence.of(lanes, coverage.counted, clock)
    # Until something is marked done, an empty stretch of ground truth may just not have been looked at.
    vouches = not (timeline.kind == TRUTH and coverage.provisional)
    counted = coverage.counted if vouches else []
    return Digest(
        timeline=timeline,
        version=timeline.version,
        begun=any([*lanes.values(), coverage.done, coverage.unsure]),
        finished=length([*coverage.done, *coverage.unsure]) == coverage.frames,
        counted_seconds=clock.seconds_in(counted),
        sought=_sought(timeline, presence) if vouches else [],
        characters=presence.characters,
        shared=presence.shared_seconds().astype("<f8").tobytes(),
        edges=presence.edges.astype("<i8").tobytes(),
        times=presence.times.astype("<f8").tobytes(),
        shown=np.packbits(presence.shown).tobytes(),
    )


def _sought(timeline: Timeline, presence: Presence) -> list[int] | None:
    if timeline.kind == TRUTH:
        return None
    return sorted({*looked_for(timeline), *presence.characters})


def stored_presence(characters: list[int], edges: bytes, times: bytes, shown: bytes) -> Presence:
    frames = np.frombuffer(edges, "<i8")
    bits = np.unpackbits(np.frombuffer(shown, np.uint8), count=len(characters) * len(frames))
    return Presence(characters, frames, np.frombuffer(times, "<f8"), bits.view(bool).reshape(-1, len(frames)))
