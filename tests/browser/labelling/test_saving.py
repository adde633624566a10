from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import Workspace, button, sign_in
from tests.live_server import PASSWORD, USERNAME


def test_edits_outlast_a_lost_connection_a_closed_tab_and_an_expired_sign_in(workspace, context):
    address = workspace.page.url
    context.set_offline(True)
    workspace.drag("Ada", 10, 30)
    workspace.drag("Ada", 20, 25)
    expect(workspace.saving).to_contain_text("2 edits kept in this browser")
    workspace.page.close()
    context.set_offline(False)

    page = context.new_page()
    page.goto(address)
    workspace = Workspace(page)
    assert workspace.saved() == [[(15, 35)], []]

    context.clear_cookies(name="victer_session")
    workspace.drag("Ben", 40, 50)
    sign_in(page, USERNAME, PASSWORD)
    assert workspace.saved() == [[(15, 35)], [(40, 50)]]


def test_edits_outlast_a_stopped_server(workspace, server):
    server.stop()
    try:
        workspace.drag("Ada", 10, 30)
        workspace.press("Control+Enter")
        expect(workspace.saving).to_contain_text("2 edits kept in this browser")
    finally:
        server.start()
    assert (workspace.saved(), workspace.stretches("done")) == ([[(10, 30)], []], [(0, 100)])


def test_two_tabs_see_each_other_and_a_clash_is_shown_and_history_goes_back(workspace):
    page, other = workspace.page, workspace.second_tab()
    workspace.drag("Ada", 10, 30)
    expect(other.lane("Ada")).to_have_accessible_name("Ground truth of Ada: 1 slot")

    # The first tab is cut off, so that it edits without having heard of the second's edit.
    page.route("**/api/timelines/**", lambda route: route.abort())
    other.drag("Ada", 60, 70)
    assert other.saved()[0] == [(10, 30), (60, 70)]
    workspace.drag("Ada", 50, 65)
    workspace.drag("Ben", 5, 8)
    page.unroute("**/api/timelines/**")
    conflict = page.get_by_role("dialog")
    expect(conflict).to_contain_text("TheirsAda: 0:02.40 to 0:02.80MineAda: 0:02.00 to 0:02.60")
    assert other.saved() == [[(10, 30), (60, 70)], []]
    assert serious_violations(page) == []
    button(conflict, "Keep mine").click()
    assert workspace.saved() == [[(10, 30), (50, 65)], [(5, 8)]]

    expect(other.lane("Ben")).to_have_accessible_name("Ground truth of Ben: 1 slot")
    other.press("Control+z")
    expect(other.page.get_by_role("alert")).to_contain_text("changed elsewhere")

    workspace.press("Shift+H")
    history = page.get_by_role("complementary", name="History")
    expect(history.get_by_role("listitem").nth(1)).to_contain_text(f"Draw Ada0:02.40 to 0:02.80{USERNAME}")
    assert serious_violations(page) == []
    button(history, "Restore version 2").click()
    expect(workspace.lane("Ben")).to_have_accessible_name("Ground truth of Ben: 0 slots")
    assert workspace.saved() == [[(10, 30), (60, 70)], []]
    expect(page.get_by_role("region", name="Selection")).to_contain_text("Restored version 2")
    workspace.press("Control+z")
    assert workspace.saved() == [[(10, 30), (50, 65)], [(5, 8)]]
