from playwright.sync_api import expect

from tests.browser.steps import Workspace, button, drag, drop, point_in, sign_in
from tests.live_server import PASSWORD, USERNAME


def test_slots_are_drawn_moved_trimmed_and_deleted_by_pointer(workspace):
    workspace.drag("Ada", 10, 30)
    workspace.drag("Ben", 80, 60)
    workspace.drag("Ada", 20, 25)
    assert workspace.saved() == [[(15, 35)], [(60, 80)]]

    workspace.drag("Ada", 35, 50)
    workspace.expect_frame(49)
    workspace.page.mouse.click(*workspace.at("Ben", 70))
    button(workspace.page, "Delete the slot").click()
    assert workspace.saved() == [[(15, 50)], []]

    workspace.press("Home", "+")
    lane = workspace.lane("Ben")
    drag(workspace.page, point_in(lane, 0.2), point_in(lane, 0.6))
    assert workspace.saved()[1] == [(10, 30)]


def test_slots_are_edited_and_undone_by_keyboard(workspace):
    workspace.press("2", "ArrowRight", "i", "Shift+ArrowRight", "o", "End", "i", "o")
    assert workspace.saved() == [[], [(1, 27), (99, 100)]]

    workspace.press("Home", "s", "ArrowRight", "Shift+I", "Shift+ArrowRight", "g", "s", "Delete")
    assert workspace.saved() == [[], [(27, 52)]]

    workspace.press(*["Control+z"] * 3, "Control+Shift+Z")
    assert workspace.saved() == [[], [(2, 27), (99, 100)]]

    workspace.press("?")
    expect(workspace.page.get_by_role("dialog")).to_contain_text("Trim its start to this frameShift+I")


def test_an_import_follows_the_users_choice_and_can_be_undone(workspace, tmp_path):
    page = workspace.page
    workspace.drag("Ben", 10, 30)
    tables = [tmp_path / "0.csv", tmp_path / "1.csv"]
    tables[0].write_text("start,end\n00:00:02:00,00:00:03:00\n")
    tables[1].write_text("start,end\n00:00:02:00,00:00:01:00\n")

    drop(workspace.lane("Ada"), *tables)
    button(page, "Import 2 files").click()
    expect(page.get_by_role("alert")).to_contain_text("1.csv")
    button(page, "Cancel").click()
    assert workspace.saved() == [[], [(10, 30)]]

    tables[1].write_text("start,end\n00:00:00:00,00:00:01:00\n")
    drop(workspace.lane("Ada"), *tables)
    page.get_by_label("Character for 0.csv").select_option(label="Ben")
    expect(page.get_by_role("alert")).to_contain_text("Two files go to Ben")
    page.get_by_label("Character for 1.csv").select_option(label="A new character")
    button(page, "Import 2 files").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert workspace.saved() == [[], [(50, 75)], [(0, 25)]]

    workspace.press("Control+z")
    assert workspace.saved() == [[], [(10, 30)], []]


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


def test_two_tabs_keep_both_edits_or_show_the_conflict(workspace):
    other = workspace.second_tab()
    workspace.drag("Ada", 10, 30)
    workspace.saved()
    other.drag("Ada", 60, 70)
    assert other.saved()[0] == [(10, 30), (60, 70)]

    workspace.drag("Ada", 50, 65)
    conflict = workspace.page.get_by_role("dialog")
    expect(conflict).to_contain_text("TheirsAda: 0:02.40 to 0:02.80MineAda: 0:02.00 to 0:02.60")
    assert other.saved()[0] == [(10, 30), (60, 70)]
    button(conflict, "Keep mine").click()
    assert workspace.saved()[0] == [(10, 30), (50, 65)]
