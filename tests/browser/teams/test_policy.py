import pytest
from playwright.sync_api import expect

from tests.browser.conftest import guarded_context

ADD_SCRIPT = """() => {
    document.head.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
}"""


def test_an_inline_script_does_not_run_and_fails_the_test_that_meets_it(browser, server):
    def visit():
        with guarded_context(browser, server) as context:
            page = context.new_page()
            page.goto("/")
            expect(page.get_by_role("heading")).to_be_visible()
            with page.expect_event("pageerror"):
                page.evaluate(ADD_SCRIPT)
            assert page.evaluate("window.ran") is None

    with pytest.raises(AssertionError, match="script-src"):
        visit()
