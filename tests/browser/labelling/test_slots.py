import uuid

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import button, drag, point_in

# Of the twenty frames in sight, 40 to 59. A tile is a little wider than a frame, so one may be passed over.
FILMSTRIP_SHOWS_EACH_FRAME = r"""() => {
    const addresses = performance.getEntriesByType("resource").map(({name}) => name);
    return new Set(addresses.filter(address => /still\/\?frame=[45]\d&/.test(address))).size >= 19;
}"""


def test_slots_are_edited_by_pointer_singly_and_together(workspace):
    page = workspace.page
    workspace.drag("Ada", 10, 30)
    workspace.drag("Ben", 80, 60)
    workspace.drag("Ada", 20, 25)
    assert workspace.saved() == [[(15, 35)], [(60, 80)]]

    page.mouse.move(*workspace.at("Ada", 35))
    page.mouse.down()
    page.mouse.move(*workspace.at("Ada", 55), steps=2)
    expect(workspace.video).to_have_attribute("data-frame", "54")
    assert workspace.number_in_picture() == 54
    workspace.press("Escape")
    page.mouse.up()
    workspace.expect_frame(15)
    assert workspace.saved()[0] == [(15, 35)]

    workspace.click("Ada", 25)
    button(page, "Split at this frame").click()
    assert workspace.saved()[0] == [(15, 25), (25, 35)]
    with workspace.holding("Shift"):
        drag(page, workspace.at("Ada", 5), workspace.at("Ben", 70))
    expect(page.get_by_role("region", name="Selection")).to_contain_text("3 slots")
    workspace.drag("Ben", 70, 75)
    assert workspace.saved() == [[(20, 30), (30, 40)], [(65, 85)]]

    with workspace.holding("Shift"):
        workspace.click("Ben", 75)
    button(page, "Merge them, or with the next").click()
    drag(page, workspace.at("Ada", 30), workspace.at("Ben", 30))
    assert workspace.saved() == [[], [(20, 40), (65, 85)]]
    with workspace.holding("Control"):
        workspace.click("Ben", 75)
    workspace.drag("Ben", 85, 90)
    assert workspace.saved() == [[], [(20, 45), (65, 90)]]
    page.get_by_label("Character", exact=True).select_option(label="Ada")
    assert workspace.saved() == [[(20, 45), (65, 90)], []]
    button(page, "Delete the selection").click()
    assert workspace.saved() == [[], []]

    def draw_across():
        lane = workspace.lane("Ben")
        drag(page, point_in(lane, 0.2), point_in(lane, 0.6))
        [drawn] = workspace.saved()[1]
        workspace.press("Delete")
        return drawn

    workspace.press("Home", "+")
    assert draw_across() == (10, 30)
    overview = page.get_by_label("The part in sight")
    drag(page, point_in(overview, 0.25), point_in(overview, 0.65))
    assert draw_across() == (50, 70)
    page.mouse.move(*point_in(page.get_by_label("Ruler and filmstrip"), 0.001))
    page.mouse.wheel(0, -2000)
    page.wait_for_function(FILMSTRIP_SHOWS_EACH_FRAME)
    assert draw_across() == (44, 52)
    workspace.press("End")
    assert draw_across() == (84, 92)

    # Held still past the lane's end, a drag keeps pushing the view along.
    page.mouse.move(*point_in(workspace.lane("Ben"), 0.5))
    page.mouse.down()
    page.mouse.move(0, point_in(workspace.lane("Ben"), 0)[1])
    expect(workspace.video).to_have_attribute("data-frame", "0")
    page.mouse.up()
    assert workspace.saved()[1] == [(0, 90)]


def test_slots_are_edited_and_undone_by_keyboard(workspace):
    page = workspace.page
    workspace.press("2", "ArrowRight", "i", "Shift+ArrowRight", "o", "End", "i", "o")
    assert workspace.saved() == [[], [(1, 27), (99, 100)]]

    workspace.press("Home", "s", "ArrowRight", "Shift+I", "Shift+ArrowRight", "g", "s", "Delete")
    assert workspace.saved() == [[], [(27, 52)]]
    workspace.press(*["Control+z"] * 3, "Control+Shift+Z")
    assert workspace.saved() == [[], [(2, 27), (99, 100)]]

    workspace.press("Shift+S", ".", ".", ",", "Control+ArrowRight", ">", ">", "<")
    workspace.expect_frame(28)
    workspace.press("b", "Shift+ArrowUp")
    assert workspace.saved() == [[(28, 29)], [(4, 28), (99, 100)]]
    workspace.press("2", "Home", "s", "Shift+A", "Shift+B")
    assert workspace.saved() == [[(28, 29)], [(4, 100)]]

    workspace.press("Enter")
    for typed in ("0:01.2", "f79", "In a <b>hat</b>"):
        page.keyboard.type(typed)
        workspace.press("Tab")
    workspace.press("Enter")
    expect(button(page, "speaking")).to_have_attribute("aria-pressed", "true")
    slot = workspace.timeline()["slots"][1]
    assert [slot[field] for field in ("start", "end", "note", "tags")] == [
        30,
        80,
        "In a <b>hat</b>",
        ["speaking"],
    ]
    page.get_by_label("To", exact=True).fill("0:00.5")
    workspace.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("must end after it starts")
    page.get_by_label("Note").fill("Not lost")
    workspace.click("Ada", 90)
    assert workspace.timeline()["slots"][1]["note"] == "Not lost"

    workspace.press("Control+a", "Control+a", "Delete")
    assert workspace.saved() == [[], []]
    workspace.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Trim its start to this frameShift+I")
    assert serious_violations(page) == []


def test_the_list_sorts_and_selects_and_the_guideline_sets_the_tags(api, workspace):
    page = workspace.page
    for name, start, end in (("Ben", 10, 50), ("Ada", 20, 25), ("Ben", 60, 70)):
        workspace.drag(name, start, end)
    button(page, "List of slots").click()
    rows = page.get_by_role("table", name="Slots").locator("tbody tr")
    expect(rows).to_have_text(["Ben0:00.401.60 s", "Ada0:00.800.20 s", "Ben0:02.400.40 s"])
    button(page, "Length").press("Enter")
    expect(page.get_by_role("columnheader", name="Length")).to_have_attribute("aria-sort", "ascending")
    expect(rows).to_have_text(["Ada0:00.800.20 s", "Ben0:02.400.40 s", "Ben0:00.401.60 s"])
    button(rows, "Ada, 0:00.80 to 0:01.00").press("Enter")
    workspace.expect_frame(20)
    assert serious_violations(page) == []

    button(page, "Guideline").click()
    guideline = page.get_by_role("complementary", name="Guideline")
    expect(guideline).to_contain_text("head or torso")
    button(guideline, "Edit").click()
    page.get_by_label("What counts as on screen").fill("Faces only.")
    page.get_by_label("Tags for slots").fill("masked, dream,masked")
    button(page, "Save").click()
    expect(guideline).to_contain_text("Faces only.Tags for slotsmasked, dream")
    button(page, "dream").click()
    assert workspace.timeline()["slots"][0]["tags"] == ["dream"]

    page.reload()
    expect(guideline).to_contain_text("Faces only.")
    button(page, "Use the light theme").click()
    assert serious_violations(page) == []
    workspace.press("Shift+L")
    page.get_by_label("Find slots").fill("DREAM")
    expect(rows).to_have_text(["Adadream0:00.800.20 s"])

    page.get_by_label("Find slots").fill("")
    timeline = workspace.timeline()
    ada = timeline["slots"][0]["character"]
    put = [{"id": str(uuid.uuid4()), "character": ada, "start": at, "end": at + 1} for at in range(30, 100)]
    edit = {"id": str(uuid.uuid4()), "base_version": timeline["version"], "put": put}
    api.post(f"/api/timelines/{timeline['id']}/edits/", json=edit).raise_for_status()
    expect(rows).to_have_count(50)
    workspace.click("Ada", 98)
    expect(button(rows, "Ada, 0:03.92 to 0:03.96")).to_be_in_viewport()


def test_drags_snap_to_other_slots_and_the_playhead_unless_the_magnet_is_off(dialogue):
    dialogue.drag("Ada", 20, 70)
    dialogue.go_to(125)
    dialogue.drag("Ben", 71, 124)
    assert dialogue.saved() == [[(20, 70)], [(70, 125)]]
    dialogue.press("Control+z", "Shift+G")
    dialogue.drag("Ben", 71, 124)
    assert dialogue.saved() == [[(20, 70)], [(71, 124)]]
