"""Chromium, for the benchmarks."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.conftest import NO_TRAFFIC_OF_ITS_OWN

PATIENCE = 7200


@contextmanager
def signed_in_page(server, api):
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=NO_TRAFFIC_OF_ITS_OWN)
        context = browser.new_context(base_url=server.url, viewport={"width": 1920, "height": 1080})
        context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in api.cookies.items()])
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


def wait_for_element(page, selector):
    """Playwright's own waits come to look only every half second."""
    page.wait_for_function("selector => document.querySelector(selector) !== null", arg=selector, polling=20)


def wait_for_text(page, pattern):
    shows = "pattern => new RegExp(pattern).test(document.body?.textContent)"
    page.wait_for_function(shows, arg=pattern, polling=20)
