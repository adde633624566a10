import re

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, Workspace, button, found_faces

ADMIRAL, PILOT = [(0, 12), (24, 48)], [(12, 36)]


def lanes(api, workspace, timeline):
    """Each character's frames, once all is saved."""
    expect(workspace.saving).to_have_text("Saved")
    slots = api.get(f"/api/timelines/{timeline}/").json()["slots"]
    return [
        [(slot["start"], slot["end"]) for slot in slots if slot["character"] == who]
        for who in sorted({slot["character"] for slot in slots})
    ]


def choose(page, box, item):
    button(page, f"Say who this is: now {box}").click()
    page.get_by_role("menuitem", name=item).click()


def test_a_run_is_corrected_by_answers_and_promoted(tracked, page, api):
    tracked.drag("Admiral", 2, 9)
    assert tracked.saved() == [[(2, 9)], []]
    [run] = api.get("/api/runs/", params={"video": tracked.details["id"]}).json()["results"]
    predicted = api.get(f"/api/timelines/{run['timeline']}/").json()

    button(page, "Correct this run").click()
    expect(button(page, "Editing: Correction")).to_be_visible()
    workspace, correction = Workspace(page), re.search(r"timeline=(\d+)", page.url)[1]
    changed = page.get_by_role("region", name="What changed")
    assert lanes(api, workspace, correction) == [ADMIRAL]

    workspace.press("Shift+R")
    expect(page.get_by_role("complementary", name="Runs")).to_contain_text("a correction of this run")
    expect(page.get_by_label("Overall IoU")).to_have_count(0)
    workspace.press("Shift+E")

    # One click names the pilot in her own shot and in the next, and one undo takes both back.
    workspace.go_to(18)
    choose(page, "unnamed", "This is Pilot")
    expect(changed).to_contain_text("This is Pilot: 1 change", **MODELS)
    expect(button(page, "Say who this is: now Pilot")).to_be_visible()
    assert lanes(api, workspace, correction) == [ADMIRAL, PILOT]
    workspace.press("Control+z")
    expect(button(page, "Say who this is: now unnamed")).to_be_visible()
    expect(changed).to_be_hidden()
    assert lanes(api, workspace, correction) == [ADMIRAL]
    workspace.press("Control+Shift+z")

    choose(page, "Pilot", "Add this face to Pilot's pictures")
    expect(found_faces(page, "Pilot")).to_have_count(1, **MODELS)

    workspace.press("Shift+R")
    for switch in page.get_by_role("complementary", name="Runs").get_by_role("switch").all():
        switch.click()
    expect(page.locator(".run-box")).to_have_count(0)
    button(page, "Correct").click()

    # A wrong answer, to see it change the timeline; then its question comes back.
    button(page, "Ask me questions").click()
    question = page.get_by_role("region", name="Question")
    expect(button(question, "Yes")).to_be_enabled()
    [first, *_] = api.get(f"/api/corrections/{correction}/").json()["questions"]
    asked = question.get_by_title("Loop it again").inner_text()
    expect(question.get_by_role("heading")).to_have_text(re.compile(r"Is (Admiral|Pilot) on screen\?"))
    expect(question.get_by_role("img")).to_have_count(1)
    assert serious_violations(page) == []
    there = any(
        slot["character"] == first["character"] and slot["start"] <= first["start"] < slot["end"]
        for slot in api.get(f"/api/timelines/{correction}/").json()["slots"]
    )
    workspace.press("n" if there else "y")
    expect(changed).to_contain_text(re.compile(r"there: \d+ change"))
    assert lanes(api, workspace, correction) != [ADMIRAL, PILOT]
    button(changed, "Undo").click()
    assert lanes(api, workspace, correction) == [ADMIRAL, PILOT]
    expect(button(question, "Yes")).to_be_enabled()
    expect(question).to_contain_text(asked)
    workspace.press("y" if there else "n")
    expect(changed).to_contain_text("nothing had to change")

    # With the boxes switched off, a question still shows the one that it speaks of.
    expect(button(question, "Yes")).to_be_enabled()
    tracks = [each["track"] for each in api.get(f"/api/corrections/{correction}/").json()["questions"]]
    for _ in range([track is None for track in tracks].index(False)):
        button(question, "Skip").click()
    expect(page.locator("[data-asked=true] .run-box").first).to_be_visible()
    workspace.press("Escape")
    expect(question).to_be_hidden()

    # The full editor works here too.
    row = workspace.lane("Admiral", "Correction of").bounding_box()
    page.mouse.click(row["x"] + row["width"] * 6 / 48, row["y"] + 10)
    workspace.press(".")
    corrected = [[(1, 12), (24, 48)], PILOT]
    assert lanes(api, workspace, correction) == corrected

    button(page, "Promote to ground truth").click()
    expect(page.get_by_role("dialog")).to_contain_text("The present ground truth is kept whole")
    button(page, "Promote").click()
    expect(button(page, "Editing: Ground truth")).to_be_visible()
    panel = page.get_by_role("complementary", name="Compare")
    expect(panel).to_contain_text("Not independent: the ground truth was started from this very run")
    assert tracked.saved() == corrected
    assert api.get(f"/api/timelines/{run['timeline']}/").json() == predicted

    panel.get_by_label("Also show Correction").check()
    panel.get_by_label("Against").select_option(label="Earlier ground truth")
    expect(panel.get_by_label("IoU of Everyone")).to_have_text(f"{7 / 36:.2f}")
    expect(page.get_by_role("group", name="Admiral").locator(".lane")).to_have_count(4)
    button(page, "Editing: Ground truth").click()
    expect(page.get_by_role("menuitem").first).to_contain_text(f"Corrected from run {run['id']} (Context")

    page.get_by_role("menuitem", name="Earlier ground truth").click()
    button(page, "Delete this earlier ground truth").click()
    button(page, "Delete").click()
    button(page, "Editing: Ground truth").click()
    expect(page.get_by_role("menuitem")).to_have_count(2)
