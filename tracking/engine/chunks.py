"""Analysing a video in chunks: in parallel, each saved as it finishes, so that a run can resume."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path

import numpy as np

from annotations.media.decode import decode
from annotations.media.frame import Frame
from annotations.media.probe import VideoFile
from annotations.timeline.slots import Slot
from tracking.engine.arrays import Arrays, read_cached, write
from tracking.engine.cache import folder_for, short_hash
from tracking.engine.crew import Crew, current_crew
from tracking.engine.models.runtime import cores

Analyser = Callable[[Slot, Iterator[Frame]], Arrays]

LONGEST_SECONDS, SHORTEST_SECONDS, FEWEST = 30, 3, 4
MOST_THREADS = 8  # each holds a decoder and some frames
LOOK_SECONDS = 2  # between looks for the chunks of others


def plan(video: VideoFile) -> list[Slot]:
    """Depends on the video alone, so that every machine gives the same result."""
    frames, duration = video.clock.frames, video.clock.duration
    count = max(math.ceil(duration / LONGEST_SECONDS), min(FEWEST, int(duration / SHORTEST_SECONDS)), 1)
    edges = np.unique(np.linspace(0, frames, count + 1).round().astype(int))
    return [Slot(int(start), int(end)) for start, end in pairwise(edges)]


def analyse(
    video: VideoFile,
    recipe: str,
    prepare: Callable[[], Analyser],
    progress: Callable[[float], None],
    use_cache: bool,
    margin: int = 0,
    variants: Mapping[Slot, str] | None = None,
    so_far: Callable[[int, list[Arrays]], None] = lambda until, parts: None,
) -> list[Arrays]:
    """Each chunk's arrays, in order.

    `recipe` names everything but the video that the result depends on. `prepare` loads the models,
    and is not called if every chunk is cached. The analyser also sees `margin` frames on each side.
    With `variants`, only those chunks are analysed, and each one's result depends on its variant too.
    `so_far` gets the first chunks, and the frame at which they end, whenever more of them are done.
    """
    chunks = dict.fromkeys(plan(video), "") if variants is None else variants
    paths = {chunk: _path(folder_for(video, recipe + chunks[chunk]), chunk) for chunk in chunks if use_cache}
    results = {chunk: read_cached(paths[chunk]) if use_cache else None for chunk in chunks}
    missing = [chunk for chunk in chunks if results[chunk] is None]
    done = {chunk: 0 if results[chunk] is None else chunk.end - chunk.start for chunk in chunks}
    stop, told = threading.Event(), 0
    decoder_threads = max(cores() // min(len(missing) or 1, MOST_THREADS), 1)

    def frames(chunk: Slot) -> Iterator[Frame]:
        for frame in decode(video, max(chunk.start - margin, 0), chunk.end + margin, decoder_threads):
            if stop.is_set():
                raise CancelledError
            done[chunk] = min(max(frame.index - chunk.start, 0), chunk.end - chunk.start)
            yield frame

    def work(analyser: Analyser, chunk: Slot) -> None:
        results[chunk] = arrays = analyser(chunk, frames(chunk))
        if use_cache:
            write(paths[chunk], arrays)

    def has_arrived(chunk: Slot) -> bool:
        if use_cache and (arrays := read_cached(paths[chunk])) is not None:
            results[chunk], done[chunk] = arrays, chunk.end - chunk.start
        return results[chunk] is not None

    def report() -> None:
        nonlocal told
        progress(sum(done.values()) / video.clock.frames)
        opening = list(takewhile(lambda chunk: results[chunk] is not None, chunks))
        if told < len(opening) < len(chunks):
            told = len(opening)
            so_far(opening[-1].end, [arrays for chunk in opening if (arrays := results[chunk]) is not None])

    if missing:
        crew = current_crew() if use_cache else Crew()
        with crew.working_on(short_hash(f"{recipe} {chunks}")):
            _work_through(missing, partial(work, prepare()), has_arrived, report, crew, stop)
    return [arrays for arrays in results.values() if arrays is not None]


def _work_through(
    chunks: list[Slot],
    work: Callable[[Slot], None],
    has_arrived: Callable[[Slot], bool],
    report: Callable[[], None],
    crew: Crew,
    stop: threading.Event,
) -> None:
    """Claims a chunk whenever a thread is free, until each is done here or has arrived from elsewhere."""
    threads = min(cores(), MOST_THREADS)
    pool, running, looked_at = ThreadPoolExecutor(threads), set[Future[None]](), time.monotonic()
    try:
        while chunks or running:
            report()
            if not running or time.monotonic() - looked_at > LOOK_SECONDS:
                chunks, looked_at = [chunk for chunk in chunks if not has_arrived(chunk)], time.monotonic()
            while chunks and len(running) < threads and (chunk := crew.claim(chunks)):
                chunks.remove(chunk)
                if not has_arrived(chunk):
                    running.add(pool.submit(work, chunk))
            crew.still_to_do(chunks, bool(running))
            if chunks and not running:
                time.sleep(LOOK_SECONDS / 4)
            finished, running = wait(running, 0.1, FIRST_COMPLETED)
            for future in finished:
                future.result()
    finally:
        stop.set()
        pool.shutdown()


def cached(video: VideoFile, recipe: str) -> list[Arrays] | None:
    """What `analyse` would give, if all of it is in the cache."""
    folder = folder_for(video, recipe)
    parts = [part for chunk in plan(video) if (part := read_cached(_path(folder, chunk))) is not None]
    return parts if len(parts) == len(plan(video)) else None


def _path(folder: Path, chunk: Slot) -> Path:
    return folder / f"{chunk.start}-{chunk.end}.npz"
