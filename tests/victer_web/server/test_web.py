"""A real `victer serve`, while all goes well."""

import hashlib
import json
import os
import re
import socket
import subprocess
import sys

import psutil
import pytest
from websockets.sync.client import connect

from annotations.accounts.attempts import PER_PLACE
from tests.live_server import VICTER, LiveServer, eventually
from tests.web_helpers import TUS, begin_upload, send_chunk, upload

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("data")) as server:
        yield server
        assert not re.search("Traceback|Warning|WARNING|ERROR", server.output), server.output


@pytest.fixture(scope="module")
def client(server):
    return server.owner()


@pytest.fixture
def project_id(client):
    return client.post("/api/projects/", json={"name": "Film"}).json()["id"]


def refusal(environment, *options):
    result = subprocess.run(
        [VICTER, "serve", *options], env=environment, capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_it_listens_on_loopback_alone_and_keeps_its_secrets_private(server):
    sockets = [
        each
        for process in (psutil.Process(server.process.pid), *server.descendants())
        for each in process.net_connections()
    ]
    assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", server.port)]
    for name in ("secret-key", "victer.sqlite3"):
        assert (server.data_dir / name).stat().st_mode & 0o077 == 0


def test_the_printed_link_works_once(server, client):
    assert client.get("/api/session/").json()["user"]["username"] == "owner"
    account = {
        "token": server.first_account_link.partition("#")[2],
        "username": "b",
        "password": "plum tree 9",
    }
    assert "used already" in server.stranger().post("/api/first-account/", json=account).json()["detail"]


def test_wrong_passwords_count_by_the_address_that_a_proxy_on_loopback_passes_on(server):
    client, guess = server.stranger(), {"username": "nobody", "password": "a guess"}

    def answer(address):
        return client.post("/api/session/", json=guess, headers={"X-Forwarded-For": address}).status_code

    assert [answer("192.0.2.1") for _ in range(PER_PLACE + 1)] == [400] * PER_PLACE + [429]
    assert answer("192.0.2.2") == 400


def test_a_second_server_is_refused_in_one_line(server, tmp_path):
    assert "Another server is using" in refusal(server.environment, "--port", "0")
    elsewhere = {**server.environment, "VICTER_DATA_DIR": str(tmp_path)}
    assert f"Port {server.port} on 127.0.0.1 is in use" in refusal(elsewhere, "--port", str(server.port))


def test_an_upload_cut_halfway_resumes_and_its_job_is_heard_to_finish(
    server, client, project_id, numbered_file
):
    content = numbered_file.read_bytes()
    url = begin_upload(client, project_id, len(content)).headers["Location"]
    sent = send_chunk(client, url, 0, content[:500]).request.headers
    headers = {**sent, "upload-offset": 500, "content-length": len(content) - 500}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", server.port)) as cut:
        cut.sendall(f"PATCH {url} HTTP/1.1\r\n{head}\r\n".encode() + content[500:900])

    jobs_url = f"ws://127.0.0.1:{server.port}/ws/projects/{project_id}/jobs/"
    with connect(
        jobs_url, origin=server.url, additional_headers={"Cookie": sent["Cookie"]}, proxy=None
    ) as jobs:
        offset = int(client.head(url, headers=TUS).headers["Upload-Offset"])
        video_id = send_chunk(client, url, offset, content[offset:]).headers["Video-Id"]
        while (state := json.loads(jobs.recv(120))["state"]) in ("queued", "running"):
            pass

    assert state == "done"
    assert client.get(f"/api/videos/{video_id}/").json()["sha256"] == hashlib.sha256(content).hexdigest()


def test_a_huge_file_is_served_without_being_held_in_memory(server, client, project_id, numbered_file):
    url = upload(client, project_id, numbered_file.read_bytes())
    proxy_url = eventually(
        lambda: "/proxy/" in (found := client.get(url).json()["proxy_url"] or "") and found
    )
    for proxy in server.data_dir.glob("media/videos/*/proxy.mp4"):
        os.truncate(proxy, 300 * MEGABYTE)
    web = psutil.Process(server.process.pid)
    before = web.memory_info().rss

    with client.stream("GET", proxy_url, headers={"Range": "bytes=1-"}) as response:
        growth = [web.memory_info().rss - before for _ in response.iter_bytes(10 * MEGABYTE)]

    assert (response.status_code, response.num_bytes_downloaded) == (206, 300 * MEGABYTE - 1)
    assert max(growth) < 30 * MEGABYTE


def test_a_worker_alone_does_the_jobs_that_the_servers_own_cannot(server, client, project_id, numbered_file):
    own = eventually(lambda: server.find_process("media@server"))
    own.suspend()
    with subprocess.Popen([VICTER, "worker"], env=server.environment) as worker:
        try:
            url = upload(client, project_id, numbered_file.read_bytes())
            eventually(lambda: client.get(url).json()["state"] == "ready")
            started = psutil.Process(worker.pid).children()
        finally:
            worker.terminate()
            own.resume()
    assert worker.returncode == 0
    assert not any(process.is_running() for process in started)


def test_the_web_process_loads_no_model_library(server):
    script = """
import sys
from victer_web.server.startup import set_up_django
set_up_django()
import victer_web.cli, victer_web.server.web, victer_web.urls
print(sorted({"torch", "openvino", "cv2", "transformers"} & set(sys.modules)))
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=server.environment, text=True) == "[]\n"
    )
