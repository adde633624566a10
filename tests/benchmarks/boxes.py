"""What the player's boxes cost on a two-hour film. Run it on an idle machine."""

import json
import os
import tempfile
import time
from pathlib import Path

import django
import numpy as np

from tests.benchmarks.clips import print_table
from tracking.engine.box_tracks import BoxTracks

FRAMES, PEOPLE, SHOT_FRAMES, STRETCH = 180_000, 4, 100, 500


def film(stride):
    frame = np.repeat(np.arange(0, FRAMES, stride), PEOPLE)
    person = np.arange(len(frame)) % PEOPLE
    boxes = np.random.default_rng(0).random((len(frame), 4))
    track = frame // SHOT_FRAMES * PEOPLE + person
    rows = {"track": track, "frame": frame, "character": person, "face": boxes, "body": boxes}
    return BoxTracks.of(rows, stride)


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "victer_web.settings")
    django.setup()
    from tracking.api.boxes import describe_tracks

    rows = []
    for stride in (1, 4):
        with tempfile.TemporaryDirectory() as folder:
            film(stride).save(path := Path(folder) / "boxes.npz")
            started = time.perf_counter()
            tracks = BoxTracks.load(path)
            loaded = time.perf_counter()
            answer = json.dumps(describe_tracks(tracks.between(FRAMES // 2, FRAMES // 2 + STRETCH)))
            ended = time.perf_counter()
            figures = (
                path.stat().st_size / 1e6,
                (loaded - started) * 1e3,
                (ended - loaded) * 1e3,
                len(answer) / 1e3,
            )
        rows.append([stride, *(f"{figure:.0f}" for figure in figures)])
    print_table(
        f"Boxes of {PEOPLE} people in each of {FRAMES:,} frames, {STRETCH} frames at a time",
        ["Stride", "File, MB", "First load, ms", "A stretch, ms", "A stretch, kB"],
        rows,
    )
