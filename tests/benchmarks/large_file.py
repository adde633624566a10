"""The web process's memory while a 5 GB video is uploaded and streamed. It needs 16 GB of free disk."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.benchmarks.clips import print_table
from tests.live_server import LiveServer, eventually
from tests.support import CHECKOUT
from tests.support.videos import H264, ffmpeg
from tests.web_helpers import begin_upload, send_chunk

SIZE = 5 * 10**9
# The largest that the page sends, and that the server takes.
CHUNK = 64 * 2**20


class Transfer(NamedTuple):
    """In MB, and in MB a second."""

    peak: int
    upload_rate: int
    stream_rate: int


def noisy_video(path):
    """One second of noise, over and over. Filler would be quicker, but the preview leaves it out."""
    second = path.with_name("second.mp4")
    ffmpeg("-f", "lavfi", "-i", "testsrc2=1280x720:25:d=1,noise=alls=60:allf=t", *H264, "-qp", 20, second)
    repeats = int(1.02 * SIZE / second.stat().st_size)
    ffmpeg("-stream_loop", repeats, "-i", second, "-c", "copy", path)
    assert path.stat().st_size >= SIZE
    return path


def upload(api, project, path):
    """Returns the video's URL."""
    url = begin_upload(api, project, path.stat().st_size, path.name).raise_for_status().headers["Location"]
    with path.open("rb") as file:
        while chunk := file.read(CHUNK):
            answer = send_chunk(api, url, file.tell() - len(chunk), chunk).raise_for_status()
    return f"/api/videos/{answer.headers['Video-Id']}/"


def prepared(api, url):
    eventually(lambda: api.get(url).json()["state"] != "preparing")
    video = api.get(url).json()
    assert video["state"] == "ready", video["job"]["error"]
    return video


def stream(api, url, **headers):
    """Returns how many bytes came."""
    with api.stream("GET", url, headers=headers) as answer:
        return sum(map(len, answer.raise_for_status().iter_raw()))


def dawdle(api, url):
    """Like a player that is paused, and then leaves."""
    with api.stream("GET", url, headers={"Range": "bytes=0-"}) as answer:
        for _ in zip(range(30), answer.raise_for_status().iter_raw(), strict=False):
            time.sleep(0.1)


def transfer(api, project, file):
    """Returns both rates."""
    started = time.perf_counter()
    url = upload(api, project, file)
    upload_rate = file.stat().st_size / (time.perf_counter() - started)
    played = prepared(api, url)["proxy_url"]
    # Its conversion would put a small copy in place of what is played now.
    for job in api.get(f"/api/jobs/?project={project}").json()["results"]:
        api.post(f"/api/jobs/{job['id']}/cancel/")

    dawdle(api, played)
    assert stream(api, played, Range=f"bytes={SIZE - 10**8}-{SIZE - 1}") == 10**8
    started = time.perf_counter()
    size = stream(api, played)
    assert size >= SIZE
    return upload_rate, size / (time.perf_counter() - started)


def peak_web_megabytes(server):
    """Leaves nothing behind. The memory is resident, and sampled 50 times a second."""
    api, web = server.owner(), psutil.Process(server.process.pid)
    project = api.post("/api/projects/", json={"name": "Large file"}).json()["id"]
    try:
        with (
            tempfile.TemporaryDirectory(dir=CHECKOUT / ".test-cache") as folder,
            ThreadPoolExecutor() as pool,
        ):
            rates, peak = pool.submit(transfer, api, project, noisy_video(Path(folder, "large.mp4"))), 0
            while not rates.done():
                peak = max(peak, web.memory_info().rss)
                time.sleep(0.02)
            return Transfer(*(round(each / 10**6) for each in (peak, *rates.result())))
    finally:
        api.delete(f"/api/projects/{project}/")
        api.delete(f"/api/bin/projects/{project}/").raise_for_status()


def main():
    with (
        tempfile.TemporaryDirectory(dir=CHECKOUT / ".test-cache") as folder,
        LiveServer(Path(folder)) as server,
    ):
        header = ["The web process's peak, MB", "Upload, MB/s", "Stream, MB/s"]
        print_table("A 5 GB video", header, [peak_web_megabytes(server)])
