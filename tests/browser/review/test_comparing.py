import re

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import button, point_in


def test_a_run_beside_the_truth_shows_figures_disagreements_and_reasons(tracked, page):
    tracked.drag("Admiral", 3, 12)
    tracked.drag("Admiral", 24, 30)
    tracked.drag("Pilot", 12, 44)
    assert tracked.saved() == [[(3, 12), (24, 30)], [(12, 44)]]
    expect(page.get_by_label("Agreement on Admiral: 15 frames agreed, 0 missed, 21 extra")).to_be_visible()

    tracked.press("Escape", "Shift+W")
    panel = page.get_by_role("complementary", name="Compare")
    iou = panel.get_by_label("IoU of Everyone")
    expect(iou).to_have_text(f"{15 / 68:.2f}")
    expect(panel.get_by_label("Slot F1 of Everyone")).to_have_text("0.40")
    panel.get_by_text("By character").click()
    expect(panel.get_by_label("Edge of Admiral")).to_have_text("1.5 f")
    expect(panel.get_by_role("table", name="Figures by character")).to_contain_text("0:01.5 vs 0:00.6")

    listed = panel.get_by_role("listitem")
    names = ["Pilot missed", "Pilot taken for Admiral", "Admiral not there", "Admiral overruns"]
    expect(listed).to_contain_text(names)
    listed.first.scroll_into_view_if_needed()
    expect(listed.first.locator("img")).to_have_js_property("naturalWidth", 160)
    tracked.press("Shift+J", "Shift+J")
    tracked.expect_frame(30)
    tracked.press("Shift+K")
    tracked.expect_frame(12)
    assert serious_violations(page) == []

    # Mending the one that is visited leads on to the next, and the figures follow.
    tracked.drag("Pilot", 12, 30)
    expect(iou).to_have_text(f"{15 / 50:.2f}")
    expect(listed).to_contain_text(names[1:])
    tracked.press("Shift+J")
    tracked.expect_frame(30)
    panel.get_by_role("button", name=re.compile("^Edge")).click()
    expect(listed).to_contain_text(["Admiral overruns"])
    expect(listed).to_have_count(1)

    tracked.click("Admiral", 26)
    button(panel, "Only the selection").click()
    expect(iou).to_have_text("1.00")
    page.reload()
    expect(iou).to_have_text("1.00")
    button(panel, "Compare the whole video").click()
    expect(iou).to_have_text("0.30")

    page.mouse.click(*point_in(tracked.lane("Admiral", "Prediction for"), 40 / 48))
    reasons = page.get_by_role("region", name="Why it was named")
    expect(reasons).to_contain_text(re.compile("Why Admiral?.*same face.*This picture"))
    expect(page.locator(".run-box-name")).to_have_text("Admiral")
    assert serious_violations(page) == []

    tracked.press("Shift+P")
    expect(reasons).to_be_hidden()
    expect(page.locator("main")).not_to_contain_text("IoU")
    expect(page.get_by_label("Agreement on")).to_have_count(0)
