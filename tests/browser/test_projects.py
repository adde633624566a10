import json

from playwright.sync_api import expect

from tests.browser.steps import Workspace, add_character, button, item, upload
from tests.support.videos import numbered_video


def choose_option(page, name, option):
    button(page, f"Options for {name}").click()
    page.get_by_role("menuitem", name=option).click()


def test_awkward_names_stay_intact_and_inert(page, project, tmp_path):
    video = "Zoë 李 👀.mp4"
    names = ['O\'Neil, "Jr" <&>', "=1+1", "../x", "<img src=x onerror='throw 1'>"]
    upload(page, numbered_video(tmp_path / video))
    workspace = Workspace.open(page, video)
    for name in names:
        add_character(page, name)
    workspace.drag("../x", 10, 20)

    expect(page).to_have_title(f"{video} · Trial · ViCTer")
    expect(page.get_by_role("group")).to_contain_text(names)
    expect(page.locator("img[src=x]")).to_have_count(0)
    workspace.saved()
    folder = workspace.download("Ground truth", tmp_path / "download")
    assert list(json.loads((folder / "characters.json").read_bytes()).values()) == names


def test_deleting_a_character_asks_first_and_takes_only_their_slots(workspace):
    page = workspace.page
    workspace.drag("Ben", 40, 50)
    workspace.drag("Ada", 10, 20)
    workspace.saved()
    choose_option(page, "Ada", "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("1 marked slot in 1 video. All of it is deleted")
    button(page, "Delete").click()
    expect(workspace.lane("Ada")).to_have_count(0)
    assert workspace.saved() == [[(40, 50)]]
    workspace.press("Control+z")
    assert workspace.saved() == [[]]


def test_a_page_whose_script_does_not_load_says_so_and_leaves_the_others_working(page, project):
    expect(page.get_by_text("Drop videos here")).to_be_visible()
    page.route("**/*.js", lambda route: route.abort())
    page.get_by_role("button", name="Account").click()
    page.get_by_role("menuitem", name="Bin").click()
    expect(page.get_by_role("alert")).to_contain_text("out of reach")
    expect(button(page, "Reload the page")).to_be_visible()
    page.get_by_role("link", name="ViCTer").click()
    expect(button(page, "New project")).to_be_visible()


def test_a_project_is_renamed_and_deleted(page, api):
    project = api.post("/api/projects/", json={"name": "Draft"}).json()["id"]
    page.goto("/")
    choose_option(page, "Draft", "Rename")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Final\n")
    choose_option(page, "Final", "Delete")
    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(item(page, "Final")).to_have_count(0)
    page.goto(f"/projects/{project}")
    expect(page.get_by_text("Nothing here")).to_be_visible()
