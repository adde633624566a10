import re

from playwright.sync_api import expect

from tests.browser.steps import sign_in
from tests.live_server import PASSWORD, USERNAME, LiveServer


def test_the_printed_link_makes_the_first_account(context, tmp_path):
    with LiveServer(tmp_path) as fresh:
        context.origins = {f"127.0.0.1:{fresh.port}"}
        page = context.new_page()
        page.goto(fresh.url)
        expect(page.get_by_text("This server has no account yet")).to_be_visible()

        page.goto(fresh.first_account_link)
        sign_in(page, USERNAME, "short")
        expect(page.get_by_role("alert")).to_have_text(re.compile("^This password is too short"))
        sign_in(page, USERNAME, PASSWORD)
        expect(page.get_by_text("Start with a project")).to_be_visible()
        expect(page).to_have_url(f"{fresh.url}/")

        page.get_by_role("button", name="Account").click()
        page.get_by_role("menuitem", name="Sign out").click()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
        sign_in(page, USERNAME, "not the password")
        expect(page.get_by_role("alert")).to_contain_text("password")
