import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, add_character, button, drop, found_faces, item, point_in
from tests.support.zips import zipped
from tests.web_helpers import admiral_photo, encoded, pilot_photo


def choose_option(page, name, option):
    button(page, f"Options for {name}").click()
    page.get_by_role("menuitem", name=option).click()
    return page.get_by_role("dialog")


def drop_folder(target, folder):
    """As the system does it, since a script can't make a folder to drop."""
    browser, (x, y) = target.page.context.new_cdp_session(target.page), point_in(target, 0.5)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": x, "y": y, "data": data})


def test_a_zip_and_a_folder_import_and_doubtful_pictures_are_flagged(page, project, tmp_path):
    admiral, pilot, panel = admiral_photo(), pilot_photo(), page.get_by_role("complementary", name="Cast")
    (tmp_path / "bad.zip").write_bytes(zipped({"../Ada/1.png": encoded(admiral)}))
    drop(page.get_by_role("main"), tmp_path / "bad.zip")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("leads out")
    assert serious_violations(page) == []

    (folder := tmp_path / "cast" / "Zoë").mkdir(parents=True)
    (folder / "own.png").write_bytes(encoded(pilot))
    drop_folder(page.get_by_text("Drop a folder or a zip"), folder.parent)
    expect(page.get_by_role("dialog", name="1 picture imported")).to_contain_text("Zoë")
    page.keyboard.press("Enter")

    small = np.array(Image.fromarray(admiral[30:180, 60:210]).resize((40, 40)))
    pictures = {"own": admiral, "small": small, "stray": pilot[8:]}
    files = {f"top/Ada/{name}.png": encoded(photo) for name, photo in pictures.items()}
    (tmp_path / "cast.zip").write_bytes(zipped({**files, "top/Ada/notes.png": b"Text"}))
    drop(item(page, "Zoë"), tmp_path / "cast.zip")
    outcome = page.get_by_role("dialog", name="3 pictures imported")
    expect(outcome.get_by_role("list", name="Left out")).to_contain_text("notes.png is not a picture")
    button(outcome, "Done").click()

    expect(found_faces(page, "Ada")).to_have_count(3, **MODELS)
    expect(button(panel, "small.png: face found")).to_have_attribute("title", re.compile("tiny"))
    stray = button(panel, "stray.png: face found")
    expect(stray).to_have_attribute("title", re.compile("Looks more like Zoë"), **MODELS)
    assert serious_violations(page) == []
    stray.click()
    expect(page.get_by_role("dialog")).to_contain_text("Looks more like Zoë")
    button(page, "Remove picture").click()
    expect(found_faces(page, "Ada")).to_have_count(2)

    details = choose_option(page, "Ada", "Colour, portrait and key")
    details.get_by_role("radio", name="small.png").check()
    button(details, "Save").click()
    expect(button(page, "Ada").locator("img")).to_have_attribute(
        "src", button(panel, "small.png: face found").locator("img").get_attribute("src")
    )


def test_characters_are_edited_merged_and_taken_in_and_out_of_a_video(workspace, api, project):
    page = workspace.page
    workspace.drag("Ada", 10, 30)
    workspace.drag("Ben", 20, 40)
    workspace.saved()
    add_character(page, "Cy")
    choose_option(page, "Cy", "Not in this video")
    expect(workspace.lane("Cy")).to_have_count(0)
    button(page, "Add from the project's cast").click()
    page.get_by_role("menuitem", name="Cy").click()
    expect(workspace.lane("Cy")).to_be_visible()
    choose_option(page, "Ben", "Not in this video")
    expect(page.get_by_role("alert")).to_contain_text("Ben has slots in numbers.mp4")

    details = choose_option(page, "Ada", "Colour, portrait and key")
    details.get_by_role("radio", name="Orange").press("ArrowLeft")
    details.get_by_role("textbox", name="Key").press("3")
    expect(details).to_contain_text("Cy has this key")
    assert serious_violations(page) == []
    page.keyboard.press("Enter")
    expect(item(page, "Ada").locator("kbd span")).to_have_attribute("data-key", "3")

    warning = choose_option(page, "Ben", "Merge into another")
    warning.get_by_label("Into").select_option(label="Ada")
    expect(warning).to_contain_text(
        "Ben has no pictures, and 1 marked slot in 1 video. All of it moves to Ada"
    )
    assert serious_violations(page) == []
    button(warning, "Merge").click()
    expect(workspace.lane("Ben")).to_have_count(0)
    assert workspace.saved() == [[(10, 40)], []]
    choose_option(page, "Cy", "Rename").get_by_label("Name", exact=True).fill("Cyd")
    page.keyboard.press("Enter")
    expect(workspace.lane("Cyd")).to_be_visible()
    cast = api.get("/api/characters/", params={"project": project}).json()["results"]
    assert [(each["name"], each["colour"], each["key"]) for each in cast] == [
        ("Ada", 31, "3"),
        ("Cyd", 2, "1"),
    ]

    warning = choose_option(page, "Ada", "Delete")
    expect(warning).to_contain_text("1 marked slot in 1 video. All of it is deleted with them")
    button(warning, "Delete").click()
    expect(workspace.lane("Ada")).to_have_count(0)
    assert workspace.saved() == [[]]
