"""How `context` grows with a film's length. Run it on an idle machine."""

import math
import time

from annotations.media.probe import probe
from tests.benchmarks.cases import case, joined
from tests.benchmarks.clips import clips, made, print_table
from tests.benchmarks.speed import speed_clip, timed_track
from tests.support.videos import ffmpeg
from tracking.engine.context.naming.weights import WEIGHTS

REPEATS, FILM_SECONDS = 5, 7200


def main():
    short = speed_clip()
    looped = made(
        "looped.mp4", lambda path: ffmpeg("-stream_loop", REPEATS - 1, "-i", short, "-c", "copy", path)
    )
    rows = []
    for video in (short, looped):
        seconds, memory = timed_track(video, "--no-cache")
        rows.append([f"{probe(video).clock.duration:.0f}", f"{seconds:.1f}", memory])
    print_table("Length", ["Seconds of video", "Seconds", "Peak MB"], rows)

    analyses = [clip.analysis for clip in clips()]
    film = joined(analyses * math.ceil(FILM_SECONDS / sum(one.clock.duration for one in analyses)))
    largest_cast = max(clips(), key=lambda clip: len(clip.cast))
    started = time.perf_counter()
    case("film", largest_cast, analysis=film).slots(WEIGHTS)
    row = [f"{film.clock.duration:.0f}", len(film), f"{time.perf_counter() - started:.2f}"]
    print_table(
        "Naming the clips' analyses, repeated to a film's length",
        ["Seconds of video", "Tracks", "Seconds"],
        [row],
    )
