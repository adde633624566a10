"""From upload to a corrected run, in Chromium."""

import re
import time

import numpy as np
from playwright.sync_api import expect

from tests.benchmarks.browsing import wait_for_element, wait_for_text
from tests.browser.steps import Workspace, button, upload

NAMED = 10
PLAYABLE, FIRST_CUTS, FIRST_PEOPLE, ANALYSED, PREDICTED = (
    "Upload finished to playable",
    "Upload begun to the first cuts",
    "Upload begun to the first people",
    "Upload begun to all people",
    "Upload begun to a predicted timeline",
)

# Resolves to the milliseconds from a key to the frame that it brings.
PRESS = """key => new Promise(done => {
    const video = document.querySelector("video"), start = performance.now();
    const watcher = new MutationObserver(() => done(performance.now() - start));
    watcher.observe(video, {attributeFilter: ["data-frame"]});
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, code: key, bubbles: true}));
})"""


def bring_in(page, api, file, figures):
    """Returns the open video, and when its upload began."""
    page.goto(f"/projects/{api.post('/api/projects/', json={'name': 'Tour'}).json()['id']}")
    button(page, "Add videos").wait_for()
    began = time.perf_counter()
    with figures.timing("Browser", "Upload"), page.expect_response(lambda each: "video-id" in each.headers):
        upload(page, file)
    with figures.timing("Browser", PLAYABLE):
        wait_for_element(page, ".card a[href*='/videos/']")
        page.get_by_role("link", name=file.name, exact=True).click()
        wait_for_element(page, "video[data-frame]")
    return Workspace(page), began


def find_and_track(page, api, video, began, figures):
    """A user who waits for all the people, and types fast."""

    def reached(step):
        figures.note("Browser", step, time.perf_counter() - began)

    page.get_by_label(re.compile(r"Cuts: [1-9]")).wait_for()
    reached(FIRST_CUTS)
    naming = page.get_by_role("button", name="Name the cast")
    naming.first.wait_for()
    reached(FIRST_PEOPLE)
    # Playwright's own wait, or asking the server, would take a tenth of a core from the analysis.
    page.wait_for_function("() => !document.body.textContent.includes('Stop finding people')", polling=200)
    reached(ANALYSED)
    [discovery] = api.get("/api/discoveries/", params={"video": video}).json()["results"]
    assert discovery["job"]["state"] == "done", discovery

    dialog = page.get_by_role("dialog", name="Name the cast")
    with figures.timing("Browser", "Open the groups of faces"):
        naming.first.click()
        expect(dialog.get_by_label("Name of Person 1", exact=True)).to_be_focused()
    waits = []
    for number in range(1, min(NAMED, dialog.get_by_role("listitem").count()) + 1):
        dialog.get_by_label(f"Name of Person {number}", exact=True).fill(f"Actor {number}")
        started = time.perf_counter()
        page.keyboard.press("Enter")
        wait_for_text(page, f"Named Actor {number}")
        waits.append(time.perf_counter() - started)
    figures.note("Browser", "Name a group", np.median(waits))
    button(dialog, "Done").click()

    button(page, "New run").click()
    with figures.timing("Browser", "Track, once analysed"):
        button(page, "Start").click()
        wait_for_text(page, "Show predictions")
        button(page, "Show predictions").click()
        page.get_by_label("Prediction for Actor 1:").wait_for()
    reached(PREDICTED)


def review(page, figures):
    with figures.timing("Browser", "Open the video, with its run"):
        page.reload(wait_until="commit")
        page.locator("video[data-frame]").wait_for()
    workspace = Workspace(page)
    workspace.go_to(workspace.details["frames"] // 2)
    page.evaluate("document.activeElement.blur()")
    for step, key in (("A frame on", "ArrowRight"), ("A frame back", "ArrowLeft"), ("Next cut", "ArrowDown")):
        figures.note("Browser", step, np.median([page.evaluate(PRESS, key) for _ in range(3)]) / 1000)
    with figures.timing("Browser", "Start a correction, to its first question"):
        button(page, "Correct this run").click()
        button(page, "Ask me questions").click()
        wait_for_text(page, r" on screen\?")
    with figures.timing("Browser", "An answer's effect"):
        button(page.get_by_role("region", name="Question"), "No").click()
        wait_for_text(page, "there: |had to change")
