import subprocess

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import Workspace, button, item, sign_in
from tests.browser.teams.steps import choose
from tests.live_server import PASSWORD, VICTER


def test_someone_is_invited_looks_on_gets_new_passwords_and_is_removed(
    workspace, project, other_page, server
):
    owner, guest = workspace.page, other_page()
    workspace.drag("Ada", 10, 20)
    workspace.saved()
    owner.goto(f"/projects/{project}/team")
    button(owner, "Invite").click()
    owner.get_by_role("radio", name="Viewer").first.check()
    assert serious_violations(owner) == []
    button(owner, "Make the link").click()
    link = owner.get_by_role("textbox", name="Link").input_value()
    owner.keyboard.press("Escape")

    guest.goto(link)
    expect(guest.get_by_role("heading")).to_have_text("Join Trial")
    assert serious_violations(guest) == []
    sign_in(guest, "vera", PASSWORD)
    expect(item(guest, "numbers.mp4")).to_be_visible()
    for hidden in ("Add videos", "Options for numbers.mp4", "Options for Ada", "Import pictures"):
        expect(button(guest, hidden)).to_have_count(0)
    theirs = Workspace.open(guest, "numbers.mp4")
    expect(theirs.saving).to_have_text("Read-only")
    theirs.drag("Ben", 30, 40)
    theirs.click("Ada", 15)
    theirs.press("Delete")
    expect(guest.get_by_role("region", name="Selection")).to_contain_text("As a viewer")
    expect(guest.get_by_label("Ground truth of Ada: 1 slot")).to_be_visible()
    expect(guest.get_by_label("Ground truth of Ben: 0 slots")).to_be_visible()
    expect(guest.get_by_role("complementary", name="Runs")).to_contain_text("A reviewer can start one")
    assert serious_violations(guest) == []

    choose(guest, "Account", "Change password")
    guest.get_by_label("Current password").fill(PASSWORD)
    guest.get_by_label("New password").fill("quiet lantern field")
    button(guest, "Change it").click()
    expect(guest.get_by_role("dialog")).to_be_hidden()

    owner.reload()
    choose(owner, "Options for vera", "Reset password")
    from_owner = owner.get_by_role("textbox", name="Link").input_value()
    owner.keyboard.press("Escape")
    assert serious_violations(owner) == []
    command = [VICTER, "reset-password", "vera"]
    printed = subprocess.run(command, env=server.environment, capture_output=True, text=True, check=True)
    guest.goto(from_owner)
    expect(guest.get_by_role("heading")).to_have_text("This link doesn't work")
    guest.goto(printed.stdout.split()[-1])
    guest.get_by_label("New password").fill("plum tree harbour")
    button(guest, "Set it and sign in").click()
    guest.get_by_role("link", name="Trial").click()

    choose(owner, "Options for vera", "Remove")
    button(owner, "Remove").click()
    expect(owner.get_by_role("row", name="vera")).to_have_count(0)
    guest.reload()
    expect(guest.get_by_text("Nothing here")).to_be_visible()


def test_a_deleted_video_is_restored_with_its_marks_and_then_erased(workspace, project):
    page, address = workspace.page, workspace.page.url
    workspace.drag("Ada", 10, 20)
    workspace.saved()

    def delete():
        page.goto(f"/projects/{project}")
        choose(page, "Options for numbers.mp4", "Delete")
        expect(page.get_by_role("dialog")).to_contain_text("restored from the bin")
        button(page, "Delete").click()
        expect(page.get_by_text("Drop videos here")).to_be_visible()
        choose(page, "Account", "Bin")

    delete()
    row = page.get_by_role("row", name="numbers.mp4")
    button(row, "Restore").click()
    expect(row).to_have_count(0)
    page.goto(address)
    assert Workspace(page).saved() == [[(10, 20)], []]

    delete()
    button(page, "Empty the bin").click()
    assert serious_violations(page) == []
    button(page, "Erase").click()
    expect(page.get_by_text("The bin is empty")).to_be_visible()
