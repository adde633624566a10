"""Reading, scoring and exporting a tracked video, as a script would."""

import uuid

from tests.benchmarks.browsing import PATIENCE
from tests.live_server import eventually

REEL_SECONDS = 30


def through_the_api(api, video, figures, folder):
    def get(step, path, **params):
        with figures.timing("API", step):
            return api.get(path, params=params, timeout=PATIENCE).raise_for_status()

    def export(step, kind, **body):
        with figures.timing("API", step):
            pk = api.post(f"/api/exports/{kind}/", json={"project": project, **body}).json()["id"]
            job = eventually(lambda: _ended(api.get(f"/api/exports/{pk}/").json()["job"]), PATIENCE)
        assert job["state"] == "done", job
        api.delete(f"/api/exports/{pk}/")

    project, frames, truth = video["project"], video["frames"], f"/api/timelines/{video['truth']}/"
    [run] = api.get("/api/runs/", params={"video": video["id"]}).json()["results"]
    prediction = f"/api/timelines/{run['timeline']}/"
    get("List the groups", "/api/groups/", video=video["id"], page_size=1000)
    get("A frame as a picture", f"/api/videos/{video['id']}/still/", frame=frames // 3)
    get("A second of boxes", f"/api/runs/{run['id']}/boxes/", start=frames // 2, end=frames // 2 + 24)
    slots = get("Read a timeline", prediction).json()["slots"]
    table = get("Export as ELAN", f"{prediction}export/", to="eaf").content
    (folder / "run.eaf").write_bytes(table)
    with figures.timing("API", "Import it as ground truth"):
        api.post(f"{truth}import/", files={"files": ("run.eaf", table)}).raise_for_status()
    done = [{"id": str(uuid.uuid4()), "state": "done", "start": 0, "end": frames}]
    if not (state := api.get(truth).json())["stretches"]:
        edit = {"id": str(uuid.uuid4()), "base_version": state["version"], "stretches": done}
        api.post(f"{truth}edits/", json=edit).raise_for_status()
    get("Score", f"{prediction}score/")
    get("Export every box, as MOT", f"/api/runs/{run['id']}/mot/")

    ranges, left = [], round(REEL_SECONDS * frames / video["duration"])
    for slot in slots[:: max(len(slots) // 20, 1)]:
        if left > 0:
            ranges.append({"video": video["id"], "start": slot["start"]})
            ranges[-1]["end"] = min(slot["end"], slot["start"] + left)
            left -= slot["end"] - slot["start"]
    export("A dataset, with the video", "dataset", with_videos=True)
    export("A project archive", "archive")
    export(f"A reel of up to {REEL_SECONDS} s", "reel", ranges=ranges)


def _ended(job):
    return job if job["state"] not in ("queued", "running") else None
