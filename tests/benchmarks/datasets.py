"""The clips in and out of a real server, timed from each request to its finished job."""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.clips import print_table
from tests.live_server import LiveServer, eventually
from tests.support import SHARED
from tests.support.datasets import files_in, start_import

CLIP = SHARED / "clips" / "drama_sofa"


def main():
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder)) as server:
        api, rows = server.owner(), []

        def finished(url):
            row = eventually(
                lambda: (row := api.get(url).json())["job"]["state"] not in ("queued", "running") and row
            )
            assert row["job"]["state"] == "done", row["job"]
            return row

        def timed(title, start):
            began = time.perf_counter()
            row = finished(start())
            rows.append(
                [
                    title,
                    row["summary"],
                    f"{row.get('size', 0) / 1e6:.1f}",
                    f"{time.perf_counter() - began:.1f}",
                ]
            )
            return row

        def bring(title, files):
            project = api.post("/api/projects/", json={"name": "Clips"}).json()["id"]
            timed(title, lambda: start_import(api, project, files))
            return project

        def export(title, kind, **body):
            return timed(
                title, lambda: f"/api/exports/{api.post(f'/api/exports/{kind}/', json=body).json()['id']}/"
            )

        def labels_of(files):
            return {name: content for name, content in files.items() if "/face/" not in name}

        # Face checks and the search for people would share the cores with what is timed.
        tables = {
            name: data for name, data in labels_of(files_in(SHARED / "clips")).items() if ".mp4" not in name
        }
        export(
            "Export all eight, videos missing",
            "dataset",
            project=bring("Import all eight, videos missing", tables),
        )
        project = bring("Import one with its video", labels_of(files_in(CLIP)))
        [video] = api.get("/api/videos/", params={"project": project}).json()["results"]
        video = finished(f"/api/videos/{video['id']}/")
        for discovery in api.get("/api/discoveries/", params={"project": project}).json()["results"]:
            api.post(f"/api/jobs/{discovery['job']['id']}/cancel/")
        time.sleep(5)

        slots = api.get(f"/api/timelines/{video['truth']}/").json()["slots"]
        ranges = [
            {"video": video["id"], **slot} for slot in slots if slot["character"] == slots[0]["character"]
        ]
        export("Dataset with the video", "dataset", project=project, with_videos=True)
        archive = export("Archive", "archive", project=project)
        bring("Import the archive", {"archive.zip": api.get(archive["url"]).content})
        export("Reel", "reel", project=project, ranges=ranges)
        export("Separate clips", "reel", project=project, ranges=ranges, separate=True)
        export("Drawn video", "drawn", timeline=video["truth"])
    about = f"{CLIP.name}: {video['duration']:.0f} s at {video['width']}x{video['height']}"
    print_table(f"Datasets ({about})", ["Job", "What", "MB written", "Seconds"], rows)
