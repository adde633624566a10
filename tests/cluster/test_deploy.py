"""What is in deploy/, and what an operator sees."""

import json
import os
import shutil
import subprocess

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.cluster.sites import METRICS_TOKEN, victer
from tests.live_server import VICTER
from tests.support import CHECKOUT
from tests.web_helpers import begin_upload, send_chunk

DEPLOY = CHECKOUT / "deploy"


def test_nginx_sends_media_itself_and_only_after_the_app_has_authorised_it(cluster):
    url, client = cluster.faces.video["proxy_url"], cluster.client
    whole, part = client.get(url), client.get(url, headers={"Range": "bytes=100-199"})
    [path] = [
        path
        for path in cluster.server.data_dir.glob("media/videos/*/proxy.mp4")
        if path.read_bytes() == whole.content
    ][:1]
    assert (part.status_code, part.content) == (206, whole.content[100:200])
    # This is nginx's form of a tag, and not the app's.
    assert whole.headers["ETag"].endswith(f'-{len(whole.content):x}"')

    from_app = client.get(
        cluster.server.url + url,
        headers={"Cookie": whole.request.headers["Cookie"], "X-Forwarded-Proto": "https"},
    )
    assert from_app.content == whole.content
    safety = ("content-security-policy", "strict-transport-security", "x-content-type-options")
    for header in ("content-type", "cache-control", *safety):
        assert whole.headers.get(header) == from_app.headers.get(header), header

    assert cluster.stranger().get(url).status_code == 401
    assert client.get(f"/stored/videos/{path.parent.name}/proxy.mp4").status_code == 404


def test_nginx_sends_plain_http_on_to_tls_and_leaves_limits_to_the_app(cluster):
    plain = httpx.get(f"http://127.0.0.1:{cluster.nginx.http_port}/jobs", trust_env=False)
    assert (plain.status_code, plain.headers["Location"]) == (301, "https://127.0.0.1/jobs")
    url = begin_upload(cluster.client, cluster.new_project(), 2**26).headers["Location"]
    assert send_chunk(cluster.client, url, 0, bytes(2**24)).status_code == 204
    refused = cluster.client.post("/api/projects/", content=bytes(2**24))
    assert (refused.status_code, refused.json()["code"]) == (413, "too_large")


def test_metrics_need_their_token_and_tell_of_requests_jobs_and_workers(cluster):
    cluster.wait_until_idle(2)
    for headers in ({}, {"Authorization": "Bearer"}, {"Authorization": "Bearer wrong"}):
        assert cluster.client.get("/metrics", headers=headers).status_code == 404
    text = cluster.stranger().get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    values = {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert values["victer_jobs", "track", "done"] >= 2
    assert values["victer_jobs", "track", "queued"] == 0
    assert values["victer_workers", "long"] >= 2
    assert values["victer_request_seconds_count", "GET", "/api/workers/", "200"] > 0
    assert values["victer_disk_free_bytes",] > 0


def test_logs_are_json_with_the_true_client_and_each_job(cluster, numbered_file):
    def entries(process):
        return [json.loads(line) for line in process.output.splitlines() if line.startswith("{")]

    video = cluster.faces.video
    cluster.client.get(f"/api/videos/{video['id']}/", headers={"X-Forwarded-For": "192.0.2.1"})
    request = [each for each in entries(cluster.server) if each.get("route") == "/api/videos/<int:pk>/"][-1]
    assert request.items() >= {"level": "INFO", "method": "GET", "status": 200, "client": "127.0.0.1"}.items()
    job = cluster.add_video(video["project"], numbered_file)["job"]["id"]
    cluster.cancel_analyses()
    began = next(each for machine in cluster.machines for each in entries(machine) if each.get("job") == job)
    assert began.keys() >= {"time", "kind", "attempt", "worker"}


def test_a_worker_that_is_set_up_wrongly_says_so_in_one_line(cluster, tmp_path):
    environment, nowhere = cluster.server.environment, cluster.postgres.url("nowhere")
    for changes, options, cause in [
        ({"VICTER_DATA_DIR": str(tmp_path)}, [], "Set VICTER_DATA_DIR"),
        ({"DATABASE_URL": nowhere}, [], 'database "nowhere" does not exist'),
        ({"DATABASE_URL": "mysql://127.0.0.1/victer"}, [], "must start with postgresql://"),
        ({"DATABASE_URL": ""}, [], "Set DATABASE_URL"),
        ({}, ["--queues", "long,slow"], "no queue 'slow'"),
        ({}, ["--device", "cuda:99"], "no such GPU"),
    ]:
        refusal = victer(environment | changes, "worker", *options)
        [line] = refusal.stderr.splitlines()
        assert (refusal.returncode, cause in line) == (1, True), line
    assert victer(environment, "worker", "--check").returncode == 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_no_fault_in_the_units(tmp_path):
    for unit in DEPLOY.glob("systemd/*.service"):
        text = unit.read_text().replace("/opt/victer/.venv/bin/victer", str(VICTER))
        (tmp_path / unit.name).write_text(text.replace("/opt/victer", str(CHECKOUT)))
    checked = subprocess.run(
        ["systemd-analyze", "verify", *tmp_path.iterdir()], capture_output=True, text=True
    )
    assert (checked.returncode, "victer" in checked.stderr) == (0, False), checked.stderr


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose")
def test_compose_reads_its_file():
    filled = {"POSTGRES_PASSWORD": "x", "VICTER_TLS_DIR": "/tls", "VICTER_ALLOWED_HOSTS": "localhost"}
    command = ["docker-compose", "--profile", "gpu", "config", "--quiet"]
    subprocess.run(command, cwd=DEPLOY, env=os.environ | filled, check=True)
