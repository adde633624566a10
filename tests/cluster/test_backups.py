"""Backing up a server at work, and restoring it to the other database."""

import shutil
import subprocess

from tests.cluster.annotators import editing, hire
from tests.cluster.sites import Cluster, Site, shell, victer
from tests.live_server import LiveServer, eventually

# Annotators keep changing these, and workers and unfinished uploads are not kept.
_ALL_ROWS = """
import hashlib, json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    if model.__name__ not in ("Worker", "Upload", "Timeline", "TimelineSlot", "Edit"):
        rows = list(model._base_manager.order_by("pk").values_list())
        text = json.dumps(rows, sort_keys=True, default=str)
        print(model.__name__, len(rows), hashlib.sha256(text.encode()).hexdigest())
"""


def test_a_backup_made_amid_edits_is_whole_and_moves_to_the_other_database(site, postgres, tmp_path):
    run = site.faces.start()
    site.result(run)
    annotators = hire(site, site.new_project(), 4, 1, tmp_path)
    site.wait_until_idle()
    rows, backup = shell(site.server, _ALL_ROWS), tmp_path / "backup"
    with editing(site, annotators, pause=0.1):
        eventually(lambda: all(each.saved for each in annotators))
        acknowledged = {slot for each in annotators for slot in each.saved}
        made = victer(site.server.environment, "backup", backup)
    assert (made.returncode, made.stderr) == (0, "")
    assert [error for each in annotators for error in each.errors] == []
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=backup, check=True)
    assert backup.stat().st_mode & 0o077 == 0

    database = "" if isinstance(site, Cluster) else postgres.new_database("moved")
    server = LiveServer(tmp_path / "moved", "--queues", "media", DATABASE_URL=database)
    restored = victer(server.environment, "restore", backup)
    assert restored.returncode == 0, restored.stderr
    assert shell(server, _ALL_ROWS) == rows
    with server:
        moved = Site(server)
        assert moved.result(run) == site.faces.result
        proxy = site.faces.video["proxy_url"]
        assert moved.client.get(proxy).content == site.client.get(proxy).content
        timeline = moved.get(f"timelines/{annotators[0].timeline}")
        history = moved.get(f"timelines/{annotators[0].timeline}/history")
        assert acknowledged <= {slot["id"] for slot in timeline["slots"]}
        assert timeline["version"] == len(timeline["slots"]) == history["count"]
        assert moved.add_video(moved.new_project(), tmp_path / "numbers.mp4")["state"] == "ready"


def test_nothing_is_overwritten_and_a_damaged_backup_restores_nothing(embedded, postgres, tmp_path):
    def refusal(environment, *arguments):
        result = victer(environment, *arguments)
        [line] = result.stderr.splitlines()
        assert result.returncode == 1
        return line

    backup, own = tmp_path / "backup", embedded.server.environment
    new = own | {"VICTER_DATA_DIR": str(tmp_path / "new"), "DATABASE_URL": postgres.new_database("new")}
    victer(own, "backup", backup).check_returncode()
    assert "exists already" in refusal(own, "backup", backup)
    assert "Another server is using" in refusal(own, "restore", backup)
    assert "not a finished backup" in refusal(new, "restore", backup / "media")

    proxy = next(backup.glob("media/videos/*/proxy.mp4"))
    shutil.copy(proxy, tmp_path)
    proxy.write_bytes(proxy.read_bytes()[:-1])
    assert f"{proxy} is damaged" in refusal(new, "restore", backup)
    shutil.copy(tmp_path / proxy.name, proxy)
    victer(new, "restore", backup).check_returncode()
    assert "left as it is" in refusal(new, "restore", backup)
    assert "left as it is" in refusal(new | {"VICTER_DATA_DIR": str(tmp_path / "newer")}, "restore", backup)

    switched = new | {"DATABASE_URL": ""}
    assert "holds media of another database" in refusal(switched, "serve", "--port", "0")
