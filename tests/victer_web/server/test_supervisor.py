"""A real `victer serve`, while its processes are stopped and killed."""

import signal
from contextlib import suppress

import psutil

from tests.live_server import LiveServer, eventually
from tests.support.videos import ffmpeg
from tests.web_helpers import stored_files, upload


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until_gone(processes):
    eventually(lambda: not any(map(alive, processes)), 30)


def hold_the_conversion(server):
    """Freezes ffmpeg, so that the job is certain to be under way."""
    converter = eventually(lambda: server.find_process(".encoding-"))
    converter.suspend()
    return converter


def test_a_job_outlasts_a_killed_worker_a_stop_and_a_killed_server(tmp_path):
    film = tmp_path / "film.avi"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=1280x720:duration=5", "-c:v", "mpeg4", film)
    with LiveServer(tmp_path / "data") as server:
        client = server.owner()
        project = client.post("/api/projects/", json={"name": "Film"}).json()
        url = upload(client, project["id"], film.read_bytes())

        converter = hold_the_conversion(server)
        converter.parent().kill()
        wait_until_gone([converter])

        for how, status in [(signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)]:
            hold_the_conversion(server)
            started = server.descendants()
            assert server.stop(how) == status
            wait_until_gone(started)
            assert "Traceback" not in server.output
            server.start()

        video = eventually(lambda: (found := client.get(url).json())["state"] != "preparing" and found)
        assert (video["state"], video["frames"]) == ("ready", 125)
        assert "welcome" not in server.output
        eventually(lambda: not stored_files(server.data_dir / "media" / "scratch"))

        started = server.descendants()
        assert server.stop(signal.SIGTERM) == 0
        wait_until_gone(started)
