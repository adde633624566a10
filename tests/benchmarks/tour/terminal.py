"""Whole processes, on a data folder in which the video is analysed."""

import subprocess

from tests.benchmarks.speed import FACES
from tests.live_server import VICTER


def in_the_terminal(server, file, figures, folder):
    commands = {
        "`probe`": ["probe", file],
        "`track`, once analysed": ["track", file, "--faces", FACES, "--out", "out"],
        "`convert`": ["convert", "run.eaf", "run.vtt", "--video", file],
        "`score`": ["score", "out", "out", "--video", file],
    }
    for step, arguments in commands.items():
        with figures.timing("Terminal", step):
            quietly = {"stdout": subprocess.DEVNULL, "check": True}
            subprocess.run([VICTER, *arguments], env=server.environment, cwd=folder, **quietly)
