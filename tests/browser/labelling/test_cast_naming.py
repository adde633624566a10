import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, Workspace, button, found_faces, item, upload


def open_naming(page, file):
    upload(page, file)
    Workspace.open(page, file.name)
    page.get_by_role("button", name="Name the cast (2)").click(**MODELS)
    return page.get_by_role("dialog", name="Name the cast")


def faces_of(scope, title):
    return scope.get_by_role("listbox", name=f"Faces of {title}").get_by_role("option")


def expect_sizes(dialog, *sizes):
    expect(dialog.get_by_role("listitem")).to_have_text([re.compile(f"· {size} face") for size in sizes])


@pytest.mark.usefixtures("project")
def test_a_cast_is_named_by_keyboard_and_suggested_in_the_next_video(page, scenes_file, tmp_path):
    dialog, keyboard = open_naming(page, scenes_file), page.keyboard
    status = dialog.get_by_role("status")
    expect(dialog.get_by_label("Name of Person 1")).to_be_focused()
    assert serious_violations(page) == []

    keyboard.type("Admiral\n")
    keyboard.press("Delete")
    expect(dialog.get_by_text("Ignored (1)")).to_be_visible()
    keyboard.press("Control+z")
    expect(status).to_have_text("Undone: Ignored a person")

    dialog.get_by_role("listbox", name="Faces of Admiral").focus()
    for key in ("End", "Delete"):
        keyboard.press(key)
    expect(faces_of(dialog, "Admiral").last).to_have_accessible_name(re.compile("dropped"))
    keyboard.press("Delete")
    expect(status).to_have_text("Restored 1 face")

    dialog.get_by_label("Name of Person 2").focus()
    keyboard.type("Pilot\n")
    expect(button(dialog, "Done")).to_be_focused()
    keyboard.press("Enter")
    expect(found_faces(page, "Pilot")).to_have_count(2)
    keyboard.press("2")
    expect(button(page, "Pilot")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("link", name="Trial").click()
    dialog = open_naming(page, shutil.copy(scenes_file, tmp_path / "second.mp4"))
    expect(button(dialog, "It is Admiral")).to_be_visible(**MODELS)
    expect(button(dialog, "It is Pilot")).to_be_visible(**MODELS)
    assert serious_violations(page) == []
    keyboard.press("Enter")
    expect(dialog.get_by_role("status")).to_have_text("Named Admiral")
    keyboard.press("Escape")
    expect(page.get_by_role("complementary", name="Cast").get_by_role("listitem")).to_have_count(1)
    expect(page.get_by_text("Suggested: Pilot")).to_be_visible()


@pytest.mark.usefixtures("project")
def test_groups_are_corrected_by_pointer_and_stay_so_after_a_reload(page, scenes_file):
    dialog = open_naming(page, scenes_file)
    button(item(dialog, "Person 2"), "Merge with…").click()
    page.get_by_role("menuitem", name="Person 1").click()
    expect_sizes(dialog, 5)
    page.reload()
    button(dialog, "Separate the merged groups").click()
    expect_sizes(dialog, 3, 2)

    faces_of(dialog, "Person 1").first.click()
    button(dialog, "Split off").click()
    expect_sizes(dialog, 2, 2, 1)
    button(dialog, "Undo").click()
    expect_sizes(dialog, 3, 2)

    dialog.get_by_label("Name of Person 1").fill("Admiral")
    button(item(dialog, "Person 2"), "Ignore").click()
    dialog.get_by_role("option", name="used as a picture").first.click()
    button(dialog, "Drop").click()
    expect_sizes(dialog, 2)
    page.reload()
    dialog.get_by_text("Ignored (1)").click()
    button(dialog, "Bring back").click()
    expect(dialog.get_by_text("Ignored")).to_have_count(0)
    expect_sizes(dialog, 2, 2)

    face = faces_of(dialog, "Admiral").last
    frame = re.search(r"\d+", face.get_attribute("aria-label"))[0]
    face.click()
    button(dialog, "Show in the video").click()
    expect(page.locator("video")).to_have_attribute("data-frame", frame)
    expect(item(page, "Admiral")).to_be_visible()


def test_an_analysis_that_fails_says_why_and_can_be_tried_again(workspace, api, server):
    page, video = workspace.page, workspace.details["id"]
    expect(page.get_by_text("No clear faces were found")).to_be_visible(**MODELS)
    # So short a video is analysed before anyone could press Stop.
    [analysis] = api.get("/api/discoveries/", params={"video": video}).json()["results"]
    with closing(sqlite3.connect(server.data_dir / "victer.sqlite3", timeout=60)) as database, database:
        database.execute(
            "UPDATE annotations_job SET state = 'cancelled' WHERE id = ?", [analysis["job"]["id"]]
        )
        [key] = database.execute("SELECT key FROM annotations_video WHERE id = ?", [video]).fetchone()
    original = server.data_dir / "media" / "videos" / key / "original"
    whole = original.read_bytes()
    original.write_text("Not a video any more")

    page.reload()
    Workspace(page).press("Shift+N")
    dialog = page.get_by_role("dialog", name="Name the cast")
    button(dialog, "Find shots and people").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Finding people failed. numbers.mp4", **MODELS)
    assert serious_violations(page) == []

    original.write_bytes(whole)
    button(dialog, "Try again").click()
    expect(dialog).to_contain_text("No clear faces were found", **MODELS)
