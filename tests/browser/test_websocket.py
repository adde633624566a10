from playwright.sync_api import expect

from tests.browser.steps import item, upload
from tests.support.videos import numbered_video


def test_the_page_hears_of_jobs_again_after_the_server_restarts(page, project, server, tmp_path):
    expect(page.get_by_text("Drop videos here")).to_be_visible()
    server.stop()
    with page.expect_websocket(timeout=120_000):
        server.start()

    upload(page, numbered_video(tmp_path / "later.mp4"))
    expect(item(page, "later.mp4")).to_contain_text("50 frames", timeout=120_000)
