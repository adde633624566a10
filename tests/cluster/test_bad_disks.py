"""A disk that fills up, and a download that arrives damaged, each under a server of its own."""

import hashlib
import json
import os
import subprocess
import threading
import uuid
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from annotations.refusals import DISK_FULL
from tests.cluster.sites import Site
from tests.live_server import VICTER, LiveServer, eventually
from tests.support import CHECKOUT
from tests.support.videos import encode
from tests.web_helpers import begin_upload, encoded, pilot_photo, send_chunk, upload
from tracking.engine.models.choice import choose_models

OWN_MOUNTS = ("unshare", "--map-root-user", "--mount")


class OnSmallDisk(LiveServer):
    """Its data folder is a file system of 32 MB, which only its own processes have mounted."""

    program = (
        *OWN_MOUNTS,
        "sh",
        "-c",
        'mount -t tmpfs -o size=32m small "$VICTER_DATA_DIR" && exec "$@"',
        "sh",
        VICTER,
    )

    def leave_free(self, size):
        # The server writes too, so the room that is left can't be measured first and then taken.
        path = Path(f"/proc/{self.process.pid}/root{self.data_dir}/ballast")
        with path.open("ab", buffering=0) as ballast:
            with suppress(OSError):
                while True:
                    ballast.write(bytes(2**20))
            ballast.truncate(max(ballast.tell() - size, 0))


def test_a_full_disk_is_named_loses_nothing_and_work_goes_on_when_there_is_room(tmp_path, numbered_file):
    if subprocess.run([*OWN_MOUNTS, "mount", "-t", "tmpfs", "small", tmp_path]).returncode:
        pytest.skip("needs user namespaces, to mount a small disk")
    noise = encode(
        tmp_path / "noise.mp4", np.random.default_rng(0).integers(0, 255, (60, 240, 320, 3), np.uint8)
    )
    with OnSmallDisk(tmp_path / "data", "--queues", "media") as server:
        site = Site(server)
        project, content = site.new_project(), noise.read_bytes()
        truth = site.add_video(project, numbered_file)["truth"]
        ada = site.post("characters", project=project, name="Ada")["id"]

        def draw(start):
            slot = {"id": str(uuid.uuid4()), "character": ada, "start": start, "end": start + 1}
            edit = {"id": slot["id"], "base_version": start, "put": [slot]}
            return site.client.post(f"/api/timelines/{truth}/edits/", json=edit)

        server.leave_free(len(content) + 700_000)
        url = upload(site.client, project, content)
        job = eventually(lambda: (job := site.client.get(url).json()["job"])["state"] == "failed" and job)
        assert job["error"] == DISK_FULL

        def draw_on_a_full_disk(start):
            # Room comes back whenever the server deletes a file.
            server.leave_free(0)
            return draw(start)

        server.leave_free(10**7)
        unfinished = begin_upload(site.client, project, len(content)).headers["Location"]
        # The database may have room left in its own files.
        saved, refusal = next(
            (n, answer) for n in range(50) if not (answer := draw_on_a_full_disk(n)).is_success
        )
        for answer in (refusal, send_chunk(site.client, unfinished, 0, content)):
            assert (answer.status_code, answer.json()["detail"]) == (507, DISK_FULL)
        assert site.get(f"timelines/{truth}")["version"] == saved

        server.leave_free(10**8)
        assert draw(saved).is_success
        assert [slot["start"] for slot in site.get(f"timelines/{truth}")["slots"]] == list(range(saved + 1))
        resumed = send_chunk(site.client, unfinished, 0, content).headers["Video-Id"]
        site.post(f"jobs/{job['id']}/retry")
        for video in (url, f"/api/videos/{resumed}/"):
            site.finished(site.client.get(video).json()["job"]["id"])
            assert site.client.get(video).json()["sha256"] == hashlib.sha256(content).hexdigest()


# Run by each process of the server as it starts: the face detector comes from the test's own publisher.
_REDIRECT = """
from tracking.engine.models import table
table.MODELS["yunet"] = table.YUNET._replace(files=(table.YUNET.files[0]._replace(url={url!r}),))
"""


def test_a_corrupt_download_is_named_and_never_kept(tmp_path):
    (site_folder := tmp_path / "publisher").mkdir()
    (site_folder / "model").write_bytes(b"<html>Please sign in</html>")
    (models := tmp_path / "data" / "models").mkdir(parents=True)
    choice = asdict(choose_models("portable")) | {"face_detector": "yunet"}
    (models.parent / "model-choice.json").write_text(json.dumps({"": choice}))
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site_folder)
    ) as publisher:
        threading.Thread(target=publisher.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{publisher.server_port}/model"
        (tmp_path / "sitecustomize.py").write_text(_REDIRECT.format(url=url))
        environment = {
            "PYTHONPATH": f"{tmp_path}{os.pathsep}{CHECKOUT}",
            "VICTER_MODEL_DIR": "",
            "no_proxy": "127.0.0.1",
        }
        with LiveServer(models.parent, "--queues", "short", **environment) as server:
            site = Site(server)
            form = {"character": site.post("characters", project=site.new_project(), name="Ada")["id"]}
            face = site.client.post(
                "/api/faces/", data=form, files={"file": ("ada.png", encoded(pilot_photo()))}
            )
            job = eventually(lambda: (job := site.job(face.json()["job"]["id"]))["state"] == "failed" and job)
        publisher.shutdown()
    assert job["error"].endswith("2023mar.onnx: the download has the wrong checksum and was discarded.")
    assert (job["subject"], job["can_retry"]) == ("ada.png", True)
    assert [path for path in models.iterdir() if path.suffix != ".lock"] == []
