from tests.browser.steps import Workspace


def with_predictions(page):
    """The open workspace, afresh, for a user who is not marking blind."""
    page.goto(f"{page.url.partition('?')[0]}?predictions=shown")
    return Workspace(page)
