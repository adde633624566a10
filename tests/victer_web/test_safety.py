import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.live_server import VICTER, LiveServer, eventually
from tests.support import CHECKOUT
from tests.support.recognition import BRIEF_TRAINING
from tests.web_helpers import admiral_photo, encoded, upload

LOOPBACK = {"127.0.0.1", "::1", "localhost"}
PAGE = b"<!doctype html><script>alert(1)</script>"


def test_the_deployment_checks_are_clean_in_production():
    command = [sys.executable, CHECKOUT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    checked = subprocess.run(command, env=os.environ | {"VICTER_HTTPS": "1"}, capture_output=True, text=True)
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


@pytest.mark.parametrize("path", ["/", "/join", "/api/docs/", "/api/nothing/", "/healthz"])
def test_every_page_forbids_inline_code_other_hosts_and_frames(owner, path):
    policy = owner.get(path).headers["Content-Security-Policy"]
    sources = {name: rest for name, *rest in map(str.split, policy.split(";"))}
    assert sources["default-src"] == sources["frame-ancestors"] == sources["base-uri"] == ["'none'"]
    assert sources["script-src"] == sources["style-src"] == sources["connect-src"] == ["'self'"]


def test_an_upload_that_is_also_a_page_is_never_sent_back(owner, project, admiral, numbered_file, work):
    video = upload(owner, project.pk, numbered_file.read_bytes() + PAGE, "page.html")
    picture = {"file": ("page.html", encoded(admiral_photo(), "JPEG") + PAGE, "text/html")}
    face = owner.post("/api/faces/", data={"character": admiral.pk}, files=picture).json()
    work()
    for url, kind in [
        (owner.get(video).json()["proxy_url"], "video/mp4"),
        (face["picture_url"], "image/jpeg"),
    ]:
        answer = owner.get(url)
        assert (answer.headers["Content-Type"], answer.headers["X-Content-Type-Options"]) == (kind, "nosniff")
        assert PAGE not in answer.content


def test_a_whole_run_opens_no_connection_beyond_loopback(tmp_path, scenes_file):
    server, log, peers = LiveServer(tmp_path), tmp_path / "network", set()
    subprocess.run([VICTER, "models", "pull"], env=server.environment, capture_output=True, check=True)
    watcher = [str(CHECKOUT / "tests" / "support" / "watching"), os.environ.get("PYTHONPATH", "")]
    # Through a proxy on loopback, a request for another host would pass for a local one.
    server.environment = {
        key: value for key, value in server.environment.items() if "proxy" not in key.lower()
    }
    server.environment |= {"PYTHONPATH": os.pathsep.join(watcher), "NETWORK_LOG": str(log)}

    def until(check):
        """Meanwhile looks at the sockets themselves, which shows FFmpeg's and other native code's too."""

        def look():
            for process in (psutil.Process(server.process.pid), *server.descendants()):
                with suppress(psutil.Error):
                    peers.update(each.raddr.ip for each in process.net_connections() if each.raddr)
            return check()

        return eventually(look)

    def done(url):
        until(lambda: client.get(url).json()["job"]["state"] not in ("queued", "running"))
        row = client.get(url).json()
        assert row["job"]["state"] == "done", row["job"]["error"]
        return row

    with server:
        client = server.owner()
        project = client.post("/api/projects/", json={"name": "Offline"}).json()["id"]
        admiral = client.post("/api/characters/", json={"project": project, "name": "Admiral"}).json()["id"]
        face = client.post(
            "/api/faces/", data={"character": admiral}, files={"file": encoded(admiral_photo())}
        )
        video = done(upload(client, project, scenes_file.read_bytes()))["id"]
        done(f"/api/faces/{face.json()['id']}/")
        for method in ("context", "victer"):
            asked = {"video": video, "method": method, "training": BRIEF_TRAINING}
            run = done(f"/api/runs/{client.post('/api/runs/', json=asked).json()['id']}/")
            assert client.get(f"/api/timelines/{run['timeline']}/").json()["slots"]
        dataset = client.post("/api/exports/dataset/", json={"project": project, "labels": "predictions"})
        done(f"/api/exports/{dataset.json()['id']}/")
        pids = {str(each.pid) for each in server.descendants() if "python" in each.exe()}

    calls = [line.split() for line in log.read_text().splitlines()]
    assert pids <= {pid for pid, _, _ in calls}
    assert [str(server.process.pid), "socket.bind", "127.0.0.1"] in calls
    assert [call for call in calls if call[1] != "watched" and call[2] not in LOOPBACK] == []
    assert peers == {"127.0.0.1"}
