from playwright.sync_api import expect

from tests.browser.steps import button


def choose(page, opener, option):
    page.get_by_role("button", name=opener).click()
    page.get_by_role("menuitem", name=option).click()


def confirm(scope, name, message=None):
    """Presses a button, and then the one of the same name in the dialog that it opens."""
    button(scope, name).click()
    dialog = scope.page.get_by_role("dialog")
    if message:
        dialog.get_by_label("Message").fill(message)
    button(dialog, name).click()
    expect(dialog).to_be_hidden()


def assign(page, project, video, *annotators):
    page.goto(f"/projects/{project}/assignments")
    page.get_by_role("checkbox", name=video).check()
    button(page, "Assign").click()
    dialog = page.get_by_role("dialog")
    for name in annotators:
        dialog.get_by_role("checkbox", name=name).check()
    button(dialog, "Assign").click()
    expect(dialog).to_be_hidden()
    expect(page.get_by_role("row", name=video)).to_contain_text(annotators[-1])


def open_from(page, queue, project):
    page.goto("/")
    page.get_by_role("region", name=queue).locator(f"a[href^='/projects/{project}/']").click()
