"""The editor in Chromium, on a two-hour video with 30 characters, 10,000 slots and 1,800 cuts."""

import tempfile
import time
import uuid
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from tests.benchmarks.browsing import signed_in_page
from tests.benchmarks.clips import print_table
from tests.browser.steps import Workspace, point_in
from tests.live_server import LiveServer, eventually
from tests.support import SHARED
from tests.support.shots import dialogue_video
from tests.support.videos import ffmpeg
from tests.web_helpers import upload

FRAMES, CHARACTERS, SLOTS, SHOT = 180_000, 30, 10_000, 100
STEPS = 100
REAL_CLIP = SHARED / "clips" / "sitcom_three_scenes" / "sitcom_three_scenes.mp4"

# Each probe resolves to milliseconds, measured in the page.
PROBES = """
window.painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
window.until = check => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`It never happened: ${check}`)), 30000);
    const observer = new MutationObserver(() => check() && (observer.disconnect(), done(performance.now())));
    observer.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
});
window.opened = until(() => document.querySelector("[data-lane='-1']")?.width > 300)
    .then(painted).then(() => performance.now());
window.press = key => {
    window.dispatchEvent(new KeyboardEvent("keydown", {key}));
    return new Promise(setTimeout);
};
window.edit = async key => {
    const status = document.querySelector("[aria-label=Saving]");
    let sent = false;
    const saved = until(() => (sent ||= status.textContent !== "Saved") && status.textContent === "Saved");
    const start = performance.now();
    press(key);
    const shown = painted().then(() => performance.now());
    return [await shown - start, await saved - start];
};
window.step = async key => {
    const video = document.querySelector("video");
    const before = video.dataset.frame;
    const shown = until(() => video.dataset.frame !== before);
    const start = performance.now();
    press(key);
    return await shown - start;
};
"""


def film(folder):
    reel = dialogue_video(folder / "reel.mp4", "ABABCDCDEF", frames_each=SHOT)
    ffmpeg("-stream_loop", FRAMES // (10 * SHOT) - 1, "-i", reel, "-c", "copy", folder / "film.mp4")
    return (folder / "film.mp4").read_bytes()


def converted(api, project, content):
    address = upload(api, project, content)
    video = eventually(lambda: (video := api.get(address).json())["state"] == "ready" and video, 1800)
    # The analysis would take both cores for as long as the benchmark runs.
    [analysis] = eventually(lambda: api.get(f"/api/discoveries/?video={video['id']}").json()["results"])
    api.post(f"/api/jobs/{analysis['job']['id']}/cancel/")
    eventually(lambda: not api.get(address).json()["previewing"], 1800)
    return video


def real_clip(api):
    """Returns the workspace's address."""
    project = api.post("/api/projects/", json={"name": "Real"}).json()["id"]
    return f"/projects/{project}/videos/{converted(api, project, REAL_CLIP.read_bytes())['id']}"


def fill(api, folder):
    """Returns the workspace's address."""
    project = api.post("/api/projects/", json={"name": "Speed"}).json()["id"]
    cast = [
        api.post("/api/characters/", json={"project": project, "name": f"Actor {number}"}).json()["id"]
        for number in range(CHARACTERS)
    ]
    video = converted(api, project, film(folder))

    chance, room, slots = np.random.default_rng(1), FRAMES * CHARACTERS // (SLOTS + CHARACTERS), []
    for number in range(SLOTS):
        place, row = divmod(number, CHARACTERS)
        start = place * room + int(chance.integers(room // 3))
        end = start + int(chance.integers(25, room // 2))
        slots.append({"id": str(uuid.uuid4()), "character": cast[row], "start": start, "end": end})
    edit = {
        "id": str(uuid.uuid4()),
        "base_version": 0,
        "put": slots,
        "add_cuts": [*range(SHOT, FRAMES, SHOT)],
    }
    api.post(f"/api/timelines/{video['truth']}/edits/", json=edit).raise_for_status()
    return f"/projects/{project}/videos/{video['id']}"


def redraws(page, name, steps):
    """All that the page's main thread does from one mouse event to the next: script, layout and painting.

    Chromium answers an event in the frame that handles it, so each gets a redraw, as a moving mouse's do.
    Playwright's own mouse would run script in the page at each step.
    Without a GPU, compositing competes for the cores, so the thread's own CPU time is given too.
    """
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def busy():
        metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
        return metrics["TaskDuration"], metrics["ThreadTime"]

    totals = [busy()]
    for event in steps:
        tools.send("Input.dispatchMouseEvent", event)
        totals.append(busy())
    tools.detach()
    elapsed, own = 1000 * np.diff(totals, axis=0).T
    yield f"Redraw: {name}", 8, elapsed
    yield f"Redraw: {name} (CPU time)", 8, own


def gestures(workspace):
    page, mouse = workspace.page, workspace.page.mouse
    expect(workspace.lane("Actor 0")).to_have_accessible_name("Ground truth of Actor 0: 334 slots")
    x, y = point_in(page.get_by_label("Ruler and filmstrip"), 0.5)
    mouse.move(x, y)
    wheel = {"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": 0}
    turns = [wheel | {"deltaY": -40 if step < STEPS / 2 else 40} for step in range(STEPS)]
    yield from redraws(page, "zoom", turns)
    workspace.press("+")
    yield from redraws(page, "pan, an hour in sight", [wheel | {"deltaX": 8}] * STEPS)

    workspace.press("Shift+Z", "Home", "s", "s", "s", "Shift+F")

    def dragging(name, x, y, offsets):
        mouse.move(x, y)
        mouse.down()
        held = {"type": "mouseMoved", "y": y, "button": "left", "buttons": 1}
        yield from redraws(page, name, [held | {"x": x + 4 + offset} for offset in offsets])
        assert page.locator(".position").get_attribute("data-behind") == "true", "Nothing was dragged."
        workspace.press("Escape", "Shift+Z")
        mouse.up()

    # The selected slot is in the middle of the view. It goes to and fro, by more than a frame each step.
    to_and_fro = [16 * abs((step + 10) % 20 - 10) for step in range(STEPS)]
    yield from dragging("move a slot", *point_in(workspace.lane("Actor 0"), 0.5), to_and_fro)
    done = point_in(page.get_by_role("img", name="Done:"), 0.3)
    yield from dragging("draw, two hours in sight", *done, range(0, 6 * STEPS, 6))


def measure(page, address):
    """Yields what was done, its target and its times, in milliseconds."""
    openings = []
    for _ in range(10):
        page.goto(address)
        openings.append(page.evaluate("opened"))
        page.wait_for_timeout(500)
    yield "Open the editor", 1000, openings

    workspace = Workspace(page)
    yield from gestures(workspace)

    workspace.press("Home", "s")
    edits = []
    for key in "<>" * (STEPS // 2):
        edits.append(page.evaluate("edit", key))
        time.sleep(0.15)
    yield "An edit shows", 50, [shown for shown, _ in edits]
    yield "An edit is saved", 50, [saved for _, saved in edits]

    yield from frame_steps(workspace)


def frame_steps(workspace):
    workspace.go_to(workspace.details["frames"] // 2)
    for name, key in (("forwards", "ArrowRight"), ("backwards", "ArrowLeft")):
        yield f"A frame step {name}", 50, [workspace.page.evaluate("step", key) for _ in range(STEPS)]


def measure_real_clip(page, address):
    """The film's picture is tiny, and a step's time is mostly decoding."""
    page.goto(address)
    yield from frame_steps(Workspace(page))


def measure_beside_a_run(page, server, address):
    """Each character has three lanes: the run's, where it agrees, and the ground truth."""
    video = address.rpartition("/")[2]
    server.shell(f"from tests.benchmarks import stored_runs; stored_runs.store_shifted_truth({video}, 20)")
    page.goto(f"{address}?predictions=shown")
    expect(page.get_by_role("group", name="Actor 0")).to_contain_text("IoU")
    expect(page.get_by_label("Prediction for Actor 0:")).to_be_visible()
    yield from gestures(Workspace(page))


def report(page, server, address, clip):
    page.add_init_script(PROBES)
    parts = {
        "The editor": measure(page, address),
        "Beside a run": measure_beside_a_run(page, server, address),
        "A real 720p clip": measure_real_clip(page, clip),
    }
    for title, timings in parts.items():
        rows = [
            [name, *(f"{figure:.1f}" for figure in np.percentile(times, (50, 95))), target]
            for name, target, times in timings
        ]
        print_table(title, ["Milliseconds", "Median", "95th percentile", "Target"], rows)


def main():
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder) / "data") as server:
        api = server.owner()
        address, clip = fill(api, Path(folder)), real_clip(api)
        with signed_in_page(server, api) as page:
            report(page, server, address, clip)
