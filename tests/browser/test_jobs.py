from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, button, item
from tests.live_server import USERNAME, eventually
from tests.support.videos import numbered_video
from tests.web_helpers import upload


def test_the_jobs_page_shows_workers_and_cancels_and_retries(page, api, project, server, tmp_path):
    worker = eventually(lambda: server.find_process("long@server"))
    eventually(
        lambda: any(
            each["queue"] == "long" and each["idle"] for each in api.get("/api/workers/").json()["results"]
        )
    )
    # Held, so that the analysis is certain to be waiting.
    worker.suspend()
    try:
        upload(api, project, numbered_video(tmp_path / "short.mp4", frames=5).read_bytes(), "short.mp4")
        button(page, f"Account: {USERNAME}").click()
        page.get_by_role("menuitem", name="Jobs and workers").click()
        expect(page.get_by_role("region", name="Workers")).to_contain_text("Runs and analyses")
        expect(page.get_by_role("region", name="Workers")).to_contain_text("core")
        analysis = item(page, "Find shots and people: short.mp4")
        button(analysis, "Cancel").click()
        expect(analysis).to_contain_text("Cancelled")
        assert serious_violations(page) == []
    finally:
        worker.resume()
    button(analysis, "Retry").click()
    expect(analysis).to_contain_text("Done", **MODELS)
    analysis.get_by_role("link", name="Trial / short.mp4").click()
    expect(page.locator("video")).to_be_visible()
