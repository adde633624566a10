"""The first stage: shots, and the tracks of the people in each."""

from collections.abc import Callable, Iterator
from dataclasses import astuple, replace
from functools import partial
from itertools import islice

import numpy as np

from annotations.media.frame import Frame
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot
from tracking.engine import arrays, chunks
from tracking.engine.arrays import Arrays
from tracking.engine.context.analysis import cuts, dissolves
from tracking.engine.context.analysis.describing import Describer
from tracking.engine.context.analysis.linking import Linker, Trail
from tracking.engine.context.analysis.result import VECTORS, Analysis
from tracking.engine.context.analysis.sampling import choose_samples
from tracking.engine.context.analysis.sightings import Spotter
from tracking.engine.models.table import DINOV2
from tracking.engine.task import Task

VERSION = 2  # raise it when this package's output changes, so that cached analyses are made again
LONGEST_SIDE = 1280
BATCH = 8
MARGIN = dissolves.REACH + dissolves.EARLY + cuts.REACH


def analyse(
    task: Task, progress: Callable[[float], None], so_far: Callable[[Analysis], None] | None = None
) -> Analysis:
    """`so_far` gets the analysis of the video's opening as that grows. Its tracks keep their numbers."""
    recipe = f"context {VERSION} {task.toolkit.fingerprint(*astuple(task.toolkit.choice), DINOV2.name)}"
    video = task.video

    def opening(until: int, parts: list[Arrays]) -> None:
        if so_far:
            so_far(Analysis.of(FrameClock(video.clock.edges[: until + 1]), parts))

    prepare = partial(_Analyser, task)
    detected = chunks.analyse(video, recipe, prepare, progress, task.use_cache, MARGIN, so_far=opening)
    parts = dict(zip(chunks.plan(video), detected, strict=True))
    if task.cuts:
        known = frozenset(task.cuts([cut for part in detected for cut in part["video.cuts"].tolist()]))
        wanted = {chunk: sorted(cut for cut in known if chunk.start <= cut < chunk.end) for chunk in parts}
        changed = {
            chunk: repr(own) for chunk, own in wanted.items() if own != parts[chunk]["video.cuts"].tolist()
        }
        prepare = partial(_Analyser, task, known)
        again = chunks.analyse(video, recipe, prepare, lambda _: progress(1), task.use_cache, MARGIN, changed)
        parts.update(zip(changed, again, strict=True))
    return Analysis.of(video.clock, list(parts.values()))


class _Analyser:
    def __init__(self, task: Task, known_cuts: frozenset[int] | None = None) -> None:
        self._clock, self._known_cuts = task.video.clock, known_cuts
        self._spotter, self._describer = Spotter(task.toolkit), Describer(task.toolkit)
        self._blank = {"face": np.zeros(task.toolkit.face_embedder().LENGTH), "quality": np.float32(0)}

    def __call__(self, chunk: Slot, frames: Iterator[Frame]) -> Arrays:
        marked = dissolves.mark_dissolves(cuts.mark_cuts(frames))
        if (known := self._known_cuts) is not None:
            marked = (replace(glance, starts_shot=glance.index in known) for glance in marked)
        glances = choose_samples(marked, chunk, self._clock)
        pending = ((glance.index, glance.starts_shot, glance.frame.rgb(LONGEST_SIDE)) for glance in glances)
        linker, samples, shot_starts = Linker(), [], []
        tracks: list[Arrays] = []
        while batch := list(islice(pending, BATCH)):
            found = self._spotter([image for _, _, image in batch])
            for (frame, starts_shot, _), sightings in zip(batch, found, strict=True):
                now = self._clock.time_of(frame)
                samples.append(frame)
                if starts_shot:
                    shot_starts.append(frame)
                tracks += map(self._columns, linker.close() if starts_shot else linker.close(now))
                if sightings:
                    linker.add(frame, now, sightings, *self._describer.looks(sightings))
        tracks += map(self._columns, linker.close())
        tracks.sort(key=lambda track: track["sightings.frame"][0])
        return {
            "video.samples": np.array(samples),
            "video.cuts": np.array(shot_starts, int),
            **arrays.join(tracks),
        }

    def _columns(self, trail: Trail) -> Arrays:
        seen, row = trail.sightings, {**self._blank, **self._describer.describe(trail)}
        size = np.tile(np.array(seen[0].image.shape[1::-1], np.float32), 2)
        return {
            "sightings.frame": np.array(trail.frames),
            "sightings.body": np.array([one.body / size for one in seen], np.float32),
            "sightings.face": np.array([one.face / size for one in seen], np.float32),
            "sightings.body_score": np.array([one.body_score for one in seen], np.float32),
            "sightings.face_score": np.array([one.face_score for one in seen], np.float32),
            "tracks.length": np.array([len(seen)]),
            "tracks.quality": np.array([row["quality"]]),
            **{f"tracks.{name}": np.array([row[name]], np.float16) for name in VECTORS},
        }
