import csv
import re
import uuid
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, Workspace, button
from tests.live_server import eventually
from tests.support.videos import numbered_video
from tests.web_helpers import admiral_photo, encoded, pilot_photo, upload

ADA, BEN, CY = "Ada <b>", "Ben", "=Cy()"

# Notes each frame that the player shows, across videos.
WATCH = """() => {
    window.frames_shown = [];
    const note = ({target}) => target.dataset.frame && frames_shown.push(Number(target.dataset.frame));
    new MutationObserver(changes => changes.forEach(note))
        .observe(document, {subtree: true, attributeFilter: ["data-frame"]});
}"""


@pytest.fixture
def cast(api, project):
    return {
        name: api.post("/api/characters/", json={"project": project, "name": name}).json()["id"]
        for name in (ADA, BEN, CY)
    }


@pytest.fixture
def add_marked(api, project, cast):
    """Uploads a video and finishes its ground truth."""

    def add(file, lanes):
        address = upload(api, project, file.read_bytes(), file.name)
        video = eventually(lambda: (video := api.get(address).json())["state"] == "ready" and video)
        slots = [
            {"id": str(uuid.uuid4()), "character": cast[name], "start": start, "end": end}
            for name, lane in lanes.items()
            for start, end in lane
        ]
        done = {"id": str(uuid.uuid4()), "state": "done", "start": 0, "end": video["frames"]}
        edit = {"id": str(uuid.uuid4()), "base_version": 0, "put": slots, "stretches": [done]}
        api.post(f"/api/timelines/{video['truth']}/edits/", json=edit).raise_for_status()

    return add


def open_tab(page, name):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=name).click()


def row(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name))


def downloaded(page, opener):
    with page.expect_download() as download:
        opener.click()
    return download.value.path().read_text("utf-8-sig")


def table(page):
    return list(csv.reader(downloaded(page, page.get_by_role("link", name="CSV")).splitlines()))


def test_screen_time_leads_to_a_search_that_plays_just_its_results(page, add_marked, tmp_path):
    open_tab(page, "Screen time")
    expect(page.get_by_text("Nobody on screen yet")).to_be_visible()
    for name, lanes in {
        "one.mp4": {ADA: [(0, 50)], BEN: [(10, 75)], CY: [(20, 40)]},
        "two.mp4": {ADA: [(60, 100)], BEN: [(70, 71), (90, 100)]},
    }.items():
        add_marked(numbered_video(tmp_path / name, frames=100), lanes)
    page.reload()

    expect(row(page, "All 2 videos").get_by_role("cell")).to_have_text(["", "0:03.6", "0:03.0", "0:00.8"])
    assert table(page) == [
        ["video", "rests_on", "counted_seconds", ADA, BEN, f"'{CY}"],
        ["one.mp4", "Ground truth", "4.0", "2.0", "2.6", "0.8"],
        ["two.mp4", "Ground truth", "4.0", "1.6", "0.44", "0.0"],
    ]
    words = list(ElementTree.fromstring(downloaded(page, button(page, "SVG"))).itertext())
    assert {ADA, CY, "0:03.6 · 45% · 2 videos"} <= set(words)
    assert "Rests on ground truth in 2 videos." in " ".join(words)
    assert serious_violations(page) == []

    open_tab(page, "Together")
    expect(row(page, f"{ADA} and {BEN}")).to_contain_text("0:02.0")
    assert table(page)[1][:4] == [ADA, "3.6", "2.04", "0.8"]
    assert serious_violations(page) == []
    page.get_by_role("link", name=f"{ADA} and {BEN}").click()
    button(page, "Add someone to Without").click()
    page.get_by_role("menuitem", name=CY).click()
    page.reload()
    expect(page.get_by_role("region", name="Results")).to_contain_text(f"{ADA} and {BEN} without {CY}")
    results = [(10, 20), (40, 50), (70, 71), (90, 100)]
    assert [(int(each[3]), int(each[4])) for each in table(page)[1:]] == results
    assert serious_violations(page) == []

    expect(page.locator("video")).to_have_attribute("data-frame", "10")
    page.evaluate(WATCH)
    button(page, "Play").click()
    expect(page.get_by_role("status", name="Result")).to_contain_text("4 of 4 · two.mp4 · Ground truth")
    expect(button(page, "Play")).to_be_visible()
    expect(page.locator("video")).to_have_attribute("data-frame", "99")
    shown = set(page.evaluate("frames_shown"))
    assert all(shown & set(range(*each)) for each in results)

    page.get_by_label("At least").fill("5")
    expect(page.get_by_text("Nothing found")).to_be_visible()
    page.get_by_label("At least").fill("0.1")
    expect(page.get_by_role("region", name="Results")).to_contain_text("3 results")
    button(page, "Next result").click()
    page.get_by_role("link", name="Open here").click()
    expect(page).to_have_url(re.compile(r"/videos/\d+"))
    Workspace(page).expect_frame(40)


def test_a_large_cast_is_narrowed_by_name(page, api, project):
    for name in ["Zoë Quill", *(f"Extra {number}" for number in range(12))]:
        api.post("/api/characters/", json={"project": project, "name": name}).raise_for_status()
    page.reload()
    page.get_by_label("Find a character").fill("quill zoe")
    expect(page.get_by_role("complementary", name="Cast").get_by_role("listitem")).to_have_count(1)
    expect(button(page, "Zoë Quill")).to_be_visible()


def test_a_run_on_all_videos_is_scored_once_the_user_asks(page, api, cast, add_marked, scenes_file):
    open_tab(page, "Progress")
    expect(page.get_by_text("No videos yet")).to_be_visible()
    add_marked(scenes_file, {ADA: [(0, 12), (24, 48)], BEN: [(12, 36)]})
    button(page, "Run on all").click()
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("Nobody in the cast of scenes.mp4 has a face yet")
    button(page, "Done").click()

    for name, photo in ((ADA, admiral_photo()), (BEN, pilot_photo())):
        form = {"data": {"character": cast[name]}, "files": {"file": ("face.png", encoded(photo))}}
        face = f"/api/faces/{api.post('/api/faces/', **form).json()['id']}/"
        eventually(lambda face=face: api.get(face).json()["state"] != "checking")
    button(page, "Run on all").click()
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_contain_text("Started 1 run")
    button(page, "Done").click()
    expect(row(page, "scenes.mp4")).to_contain_text("Hidden", **MODELS)
    button(page, "Show scores").click()
    iou = row(page, "scenes.mp4").get_by_role("cell").nth(3)
    expect(iou).to_have_text(re.compile(r"1\.00|0\.[89]"))
    score = float(iou.inner_text())
    assert serious_violations(page) == []

    page.route("**/comparison/*", lambda route: route.abort())
    open_tab(page, "Methods")
    expect(page.get_by_text("This didn't load")).to_be_visible()
    page.unroute("**/comparison/*")
    button(page, "Try again").click()
    assert float(row(page, "Context").get_by_role("link").inner_text()) == pytest.approx(100 * score, abs=0.5)
    assert serious_violations(page) == []

    open_tab(page, "Progress")
    with page.expect_response("**/basis/"):
        page.get_by_label("Figures of scenes.mp4 rest on").select_option(index=1)
    open_tab(page, "Screen time")
    expect(row(page, "scenes.mp4")).to_contain_text(re.compile(r"Run \d+: Context"))
    assert table(page)[1][-1] == "", "Nobody looked for Cy, who has no face."
