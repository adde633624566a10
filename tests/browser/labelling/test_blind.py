import re

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, Workspace, button, found_faces, upload
from tests.web_helpers import admiral_photo, encoded


def test_truth_is_marked_blind_and_a_score_says_what_it_rests_on(api, page, project, scenes_file):
    upload(page, scenes_file)
    admiral = api.post("/api/characters/", json={"project": project, "name": "Admiral"}).json()["id"]
    face = {"file": ("face.png", encoded(admiral_photo()))}
    api.post("/api/faces/", data={"character": admiral}, files=face).raise_for_status()
    workspace = Workspace.open(page, "scenes.mp4")
    expect(found_faces(page, "Admiral")).to_have_count(1, **MODELS)
    button(page, "New run").click()
    button(page, "Start").click()

    runs = page.get_by_role("complementary", name="Runs")
    prediction = workspace.lane("Admiral", "Prediction for")
    expect(runs).to_contain_text("Predictions are hidden", **MODELS)
    workspace.drag("Admiral", 0.1, 12)
    assert workspace.saved() == [[(0, 12)]]
    expect(prediction).to_have_count(0)
    expect(page.locator("main")).not_to_contain_text("IoU")

    button(runs, "Show predictions").click()
    expect(prediction).to_be_visible()
    expect(runs).to_contain_text("Provisional")
    button(runs, "Mark it all as done").click()
    expect(runs).to_contain_text("100% of the video")
    expect(runs).not_to_contain_text("Provisional")
    expect(runs).not_to_contain_text("Not independent")
    button(page, "Hide predictions").click()
    workspace.press("Control+z")
    workspace.drag("Done", 0.1, 24)
    workspace.press("Shift+P")
    expect(runs).to_contain_text("Counts what is done and not unsure: 50% of the video")
    expect(runs.get_by_label("Overall IoU")).to_have_text("1.00")
    expect(runs).not_to_contain_text("Not independent")
    assert serious_violations(page) == []

    workspace.click("Admiral", 5)
    workspace.press("Delete")
    button(runs, "Start from this run").click()
    button(page, "Copy its slots").click()
    expect(runs).to_contain_text("Not independent: the ground truth was started from this very run")
    assert workspace.saved() == [[(0, 12), (24, 48)]]
    expect(button(page, "Hide predictions")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("banner")).to_contain_text("Started from a run")
    expect(page.get_by_role("group", name="Admiral")).to_contain_text(re.compile("IoU .* not independent"))
