import json

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import button, drop, pick

NAME = "<b>O'Neil</b> & Co"


def label_studio_export(**ranges):
    regions = [
        {"type": "timelinelabels", "value": {"timelinelabels": [name], "ranges": [{"start": a, "end": b}]}}
        for name, (a, b) in ranges.items()
    ]
    return json.dumps([{"id": 1, "annotations": [{"result": [*regions, {"type": "videorectangle"}]}]}])


def test_an_import_is_previewed_follows_the_users_choices_exports_and_can_be_undone(workspace, tmp_path):
    page, dialog = workspace.page, workspace.page.get_by_role("dialog")
    workspace.drag("Ben", 10, 30)

    tables = [tmp_path / "0.csv", tmp_path / "1.csv"]
    tables[0].write_text("start,end\n00:00:02:00,00:00:03:00\n")
    tables[1].write_text("start,end\n00:00:02:00,00:00:01:00\n")
    drop(workspace.lane("Ada"), *tables)
    expect(dialog.get_by_role("alert")).to_contain_text("1.csv, row 2: the end")

    export = tmp_path / "project-1.json"
    export.write_text(label_studio_export(ADA=(1, 10), Benjamin=(21, 30), Crowd=(1, 40), **{NAME: (31, 40)}))
    pick(page, button(page, "Choose a file"), export)
    expect(button(dialog, "Import")).to_be_disabled()
    dialog.get_by_label("Or another").fill("2")
    dialog.get_by_label("Or another").press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("past the end of the video")
    dialog.get_by_label("Or another").fill("10")
    dialog.get_by_label("Or another").press("Enter")

    expect(dialog.get_by_label("Character for ADA").locator(":checked")).to_have_text("Ada")
    expect(dialog.get_by_role("region", name="Skipped")).to_contain_text("Box tracks")
    dialog.get_by_label("Character for Benjamin").select_option(label="Ben")
    dialog.get_by_label("Character for Crowd").select_option("skip")
    expect(dialog.get_by_role("row", name="Benjamin").get_by_role("cell").last).to_have_text("1 slot")
    dialog.get_by_label("It covers the whole video").uncheck()
    dialog.get_by_label("Who made these slots").select_option(label="A model")
    assert serious_violations(page) == []
    assert workspace.saved() == [[], [(10, 30)]]
    button(dialog, "Import 3 slots").click()
    expect(dialog).to_be_hidden()
    expect(workspace.lane(NAME)).to_be_visible()
    assert (workspace.saved(), workspace.stretches("done")) == ([[(0, 25)], [(50, 75)], [(75, 100)]], [])
    assert (
        json.loads(workspace.export("Ground truth", "ViCTer JSON").path().read_text())["made_by"] == "model"
    )

    assert "00:00:02:00 00:00:03:00" in workspace.export("Ground truth", "EDL", "Ben").path().read_text()
    workspace.drag("Done", 0, 60)
    workspace.saved()
    download = workspace.export("Ground truth", "CSV")
    assert download.suggested_filename == "numbers-truth.csv"
    assert download.path().read_text().split()[1:] == ["Ada,0,1", "Ben,2,2.4"]
    button(page, "Export ground truth").click()
    expect(page.get_by_role("menu")).to_contain_text("only what is done")
    page.keyboard.press("Escape")
    expect(page.get_by_role("menu")).to_be_hidden()

    workspace.press("Control+z", "Control+z")
    assert workspace.saved() == [[], [(10, 30)], []]
