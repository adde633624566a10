"""A whole `victer track` process, beside the paper's recipe on stock libraries. Run it on an idle machine."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from annotations.media.probe import probe
from tests.benchmarks.clips import made, print_table
from tests.support import SHARED
from tests.support.videos import ffmpeg

FACES = SHARED / "clips" / "sitcom_three_scenes" / "face"


def speed_clip():
    return made(
        "speed.mp4",
        lambda path: subprocess.run(["bash", SHARED / "tools" / "speed_clip.sh", path], check=True),
    )


def timed_track(video, *options):
    """Seconds, and peak memory in MB."""
    with tempfile.TemporaryDirectory() as out:
        command = [
            Path(sys.executable).with_name("victer"),
            "track",
            video,
            "--faces",
            FACES,
            "--out",
            out,
            *options,
        ]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return time.perf_counter() - started, usage.ru_maxrss // 1024


def main():
    video = speed_clip()
    opening = made("opening.mp4", lambda path: ffmpeg("-i", video, "-t", 1, path))
    recipe = subprocess.run(
        [sys.executable, SHARED / "tools" / "stock_recipe.py", video], capture_output=True, check=True
    )
    baseline, duration = float(recipe.stdout.split()[-1]), probe(video).clock.duration
    rows = [["The paper's recipe on stock libraries", f"{baseline * duration:.1f}", baseline, "1.0", ""]]
    timed_track(opening, "--no-cache")  # downloads and converts the models
    seconds, memory = timed_track(video, "--no-cache")
    rows.append(
        ["context", f"{seconds:.1f}", seconds / duration, f"{baseline * duration / seconds:.1f}", memory]
    )
    print_table(
        f"Speed on {duration:.0f} s of 720p",
        ["Method", "Seconds", "Per second of video", "Times faster", "Peak MB"],
        rows,
    )
