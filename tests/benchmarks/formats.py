"""A timeline of 100,000 slots into and out of every format, through the API and in the terminal."""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from annotations.formats.table import FORMATS
from annotations.formats.writing import as_download, write
from annotations.media.probe import probe
from tests.benchmarks.clips import print_table
from tests.live_server import LiveServer, eventually
from tests.support.documents import document_of, video_of
from tests.support.videos import ffmpeg, numbered_video
from tests.web_helpers import upload
from tracking.engine.box_tracks import BoxTracks

FRAMES, CHARACTERS, SLOTS, SHOT = 25_000, 25, 100_000, 100
READ = [each for each in FORMATS.values() if each.reads]


def make_inputs(folder):
    """film.mp4, the timeline in each format that is read, and the same as a run's folder."""
    reel = numbered_video(folder / "reel.mp4", frames=SHOT)
    ffmpeg("-stream_loop", FRAMES // SHOT - 1, "-i", reel, "-c", "copy", folder / "film.mp4")
    chance, each = np.random.default_rng(1), SLOTS // CHARACTERS
    edges = np.sort([chance.choice(FRAMES, 2 * each, replace=False) for _ in range(CHARACTERS)])
    slots = {f"Actor {number}": own.reshape(-1, 2).tolist() for number, own in enumerate(edges)}
    document = document_of(slots, video_of(probe(folder / "film.mp4").clock, "film.mp4"))
    document = replace(document, cuts=[*range(SHOT, FRAMES, SHOT)])
    for format in READ:
        path_of(folder, format).write_bytes(as_download(format, document))

    (folder / "run/time_slot").mkdir(parents=True)
    for path, content in write(FORMATS["cfiv"], document).items():
        (folder / "run" / path).write_bytes(content)
    who = np.repeat(range(CHARACTERS), 2)
    box = np.tile(np.float32([0.1, 0.1, 0.5, 0.9]), (len(who), 1))
    BoxTracks(who, np.tile([0, FRAMES - 1], CHARACTERS), who, box, box).save(folder / "run/boxes.npz")


def path_of(folder, format):
    return folder / f"{format.name}{format.suffix}"


def timed(work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def in_terminal(folder):
    """Seconds by format and direction, for the whole command. Our own JSON is at the other end."""

    def convert(source, to):
        command = [Path(sys.executable).with_name("victer"), "convert", source, folder / f"out{to.suffix}"]
        command += ["--to", to.name, "--video", folder / "film.mp4"]
        seconds, process = timed(subprocess.run, command, check=True, capture_output=True, text=True)
        assert f"Slots: {SLOTS:,}" in process.stdout
        return seconds

    own = FORMATS["json"]
    return {(each.name, "in"): convert(path_of(folder, each), own) for each in READ} | {
        (each.name, "out"): convert(folder / "run" if each.needs_boxes else path_of(folder, own), each)
        for each in FORMATS.values()
    }


def open_film(api, folder):
    """Returns the address of its ground truth, which is filled, so that each import replaces as much."""
    project = api.post("/api/projects/", json={"name": "Speed"}).json()["id"]
    address = upload(api, project, (folder / "film.mp4").read_bytes())
    video = eventually(lambda: (video := api.get(address).json())["state"] == "ready" and video, 1800)
    # The analysis would take both cores for as long as the benchmark runs.
    [analysis] = eventually(lambda: api.get(f"/api/discoveries/?video={video['id']}").json()["results"])
    api.post(f"/api/jobs/{analysis['job']['id']}/cancel/")
    timeline = f"/api/timelines/{video['truth']}/"
    send(api, timeline, path_of(folder, FORMATS["json"]))
    return timeline


def send(api, timeline, path):
    seconds, answer = timed(api.post, f"{timeline}import/", files={"files": (path.name, path.read_bytes())})
    assert len(answer.raise_for_status().json()["slots"]) == SLOTS
    return seconds


def through_api(api, timeline, folder):
    times = {(each.name, "in"): send(api, timeline, path_of(folder, each)) for each in READ}
    for each in FORMATS.values():
        if not each.needs_boxes:
            times[each.name, "out"], answer = timed(api.get, f"{timeline}export/", params={"to": each.name})
            answer.raise_for_status()
    return times


def report(api, terminal):
    rows = [
        [name]
        + [
            f"{times[name, way]:.1f}" if (name, way) in times else ""
            for times in (api, terminal)
            for way in ("in", "out")
        ]
        for name in FORMATS
    ]
    header = ["Seconds", "API import", "API export", "Terminal, from", "Terminal, to"]
    print_table(f"{SLOTS:,} slots, with a target of 5 s", header, rows)


def main():
    with tempfile.TemporaryDirectory() as name, LiveServer(Path(name) / "data") as server:
        folder, api = Path(name), server.owner()
        make_inputs(folder)
        report(through_api(api, open_film(api, folder), folder), in_terminal(folder))
