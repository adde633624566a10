import json

from playwright.sync_api import expect

from annotations.character_keys import KEYS
from tests.browser.axe import serious_violations
from tests.browser.steps import Workspace, drag, point_in

# Presses from inside the page, so that a busy machine can't make a press later than a person's.
PRESS_AT = """async presses => {
    const video = document.querySelector("video");
    for (const [frame, key] of presses) {
        while (Number(video.dataset.frame) < frame) await new Promise(requestAnimationFrame);
        window.dispatchEvent(new KeyboardEvent("keydown", {key}));
    }
}"""


def test_live_marks_and_drags_snap_to_the_cuts_as_corrected(dialogue):
    page = dialogue.page
    dialogue.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp")
    dialogue.expect_frame(100)
    dialogue.press("x", "ArrowDown", "ArrowLeft", "ArrowLeft", "Shift+X")
    dialogue.drag("Cuts", 50, 40)
    page.mouse.dblclick(*dialogue.at("Cuts", 225))
    assert dialogue.cuts() == [40, 148, 200, 225]
    dialogue.click("Cuts", 225)
    dialogue.press("Delete", "Control+z", "Control+z")
    assert dialogue.cuts() == [40, 148, 200]

    dialogue.drag("Ada", 41, 147)
    with dialogue.holding("Alt"):
        dialogue.drag("Ben", 41, 147)
    assert dialogue.saved() == [[(40, 148)], [(41, 147)]]

    dialogue.press("Control+z", "Control+z", "Home", "Space", "1")
    expect(page.get_by_role("list", name="Marked at this frame")).to_contain_text("Ada")
    page.evaluate(PRESS_AT, [(43, "1"), (43, "2"), (151, "1"), (202, "2")])
    assert dialogue.saved() == [[(0, 40), (148, 250)], [(40, 200)]]

    dialogue.press("Home", "Space", "2", "k")
    dialogue.go_to(20)
    page.reload()
    assert Workspace(page).saved()[1] == [(0, 20), (40, 200)]


def test_each_of_a_large_cast_has_a_key_that_the_editor_leaves_free(api, project, workspace):
    for number in range(len(KEYS) - 2):
        api.post("/api/characters/", json={"project": project, "name": f"Extra {number}"}).raise_for_status()
    workspace.page.reload()
    expect(workspace.lane("Ada")).to_be_visible()
    workspace.press("v", *KEYS)
    assert workspace.saved() == [[(0, 100)]] * len(KEYS)

    # The first lanes have scrolled away under the ruler, where the pointer can't reach them.
    page = workspace.page
    workspace.press("v")
    last = workspace.lane(f"Extra {len(KEYS) - 3}")
    last.scroll_into_view_if_needed()
    with workspace.holding("Shift"):
        drag(page, point_in(last, 0.4), point_in(page.get_by_label("Ruler and filmstrip"), 0.6))
    workspace.press("Delete")
    assert workspace.saved().count([]) == 8


def test_a_film_is_marked_shot_by_shot_and_exports_what_is_done(dialogue, server, tmp_path):
    page = dialogue.page
    bar = page.get_by_role("region", name="Who is in this shot")
    dialogue.press("v")
    expect(bar).to_contain_text("Shot 1 of 5")
    last_frame = page.get_by_role("img", name="Go to frame 49")
    assert last_frame.evaluate("image => image.decode().then(() => image.naturalWidth)") == 160

    dialogue.press("1", "2", "2", "Enter")
    bar.get_by_role("checkbox", name="Ada").click()
    bar.get_by_role("checkbox", name="Ben").click()
    expect(bar.get_by_role("checkbox", name="Ben")).to_be_checked()
    dialogue.press("Enter")
    expect(page.get_by_role("button", name="Same camera at 0:00")).to_contain_text("Ada")
    assert serious_violations(page) == []
    dialogue.press("a")
    expect(bar).to_contain_text("Shot 4 of 5")
    page.get_by_role("button", name="Same camera at 0:02").click()
    expect(bar).to_contain_text("Shot 5 of 5")
    dialogue.press("a")
    expect(page.get_by_role("region", name="Selection")).to_contain_text("No marked shot looks like this one")
    dialogue.press("2")
    assert dialogue.saved() == [[(0, 200)], [(50, 100), (150, 250)]]
    assert dialogue.stretches("done") == [(0, 200)]

    dialogue.press("Escape")
    expect(bar).to_be_hidden()
    dialogue.press("ArrowUp", "u")
    dialogue.drag("Unsure", 10, 25)
    dialogue.drag("Done", 0.5, 5.5)
    assert (dialogue.stretches("done"), dialogue.stretches("unsure")) == ([(5, 200)], [(10, 25), (150, 200)])
    folder = dialogue.download("Ground truth", tmp_path / "out")
    assert (folder / "time_slot" / "1.csv").read_text().split()[1:] == ["00:00:02:00,00:00:04:00"]
    assert json.loads((folder / "annotated.json").read_text())["done"] == [[5, 200]]

    video = f"Video.objects.get(pk={dialogue.details['id']})"
    server.shell(f"from annotations.cuts import record_detected; record_detected({video}, [50, 100], 120)")
    dialogue.press("v", "End")
    expect(page.get_by_text("The next shot shows here")).to_be_visible()
    dialogue.press("1", "Enter", "d")
    assert (dialogue.saved()[0], dialogue.stretches("done")) == ([(0, 200)], [(5, 200)])
