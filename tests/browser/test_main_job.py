import re

from playwright.sync_api import expect

from annotations.formats.cfiv import read_time_slot_folder
from annotations.media.probe import probe
from annotations.timeline.metrics import score
from tests.browser.steps import (
    MODELS,
    Workspace,
    add_character,
    button,
    drag,
    drop,
    found_faces,
    item,
    paste,
    pick,
    point_in,
)
from tracking.engine.settings import RunSettings

CAST = ("Admiral", "Astronaut")


def start_and_reload(page):
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.reload()


def label_the_cast(workspace, faces):
    page = workspace.page
    picture = page.get_by_label("Paused frame")

    add_character(page, "Admiral")
    pick(page, button(page, "Add pictures of Admiral"), faces / "0_front.png")
    workspace.go_to(78)
    page.mouse.click(*point_in(picture, 0.475, 0.4))

    add_character(page, "Astronaut")
    drop(item(page, "Astronaut"), faces / "1_front.png")
    paste(page, faces / "1_mirrored.png")
    workspace.go_to(156)
    drag(page, point_in(picture, 0.38, 0.15), point_in(picture, 0.58, 0.55))

    expect(found_faces(page, "Admiral")).to_have_count(2, **MODELS)
    expect(found_faces(page, "Astronaut")).to_have_count(3, **MODELS)


def test_a_user_uploads_labels_marks_runs_and_compares(page, sample_folder, tmp_path):
    film = sample_folder / "sample.mp4"
    clock = probe(film).clock
    truth = read_time_slot_folder(sample_folder, clock)

    page.goto("/")
    button(page, "New project").click()
    page.get_by_label("Name", exact=True).fill("First film")
    button(page, "Create").click()
    drop(page.get_by_text("Drop videos here"), film)
    workspace = Workspace.open(page, "sample.mp4")

    label_the_cast(workspace, sample_folder / "face")

    workspace.drag("Admiral", 10, 30)
    assert workspace.saved() == [[(10, 30)], []]
    button(page, "Import").click()
    pick(page, button(page, "Choose a folder"), sample_folder / "time_slot")
    submit = button(page, f"Import {len(truth[0]) + len(truth[1])} slots")
    expect(page.get_by_label("Character for 0.csv").locator(":checked")).to_have_text("Choose a character")
    expect(submit).to_be_disabled()
    button(page, "take them in the cast's order").click()
    expect(page.get_by_role("row", name="0.csv").get_by_role("cell").last).to_have_text("1 slot")
    expect(page.get_by_role("row", name="1.csv")).to_contain_text("Nothing")
    submit.click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert workspace.saved() == [truth[0], truth[1]]

    runs = page.get_by_role("complementary", name="Runs")
    button(page, "New run").click()
    page.get_by_role("radio", name=re.compile("^ViCTer")).check()
    expect(page.get_by_label("Stride")).to_have_value(str(RunSettings.stride))
    page.get_by_label("Stride").fill("1")
    page.get_by_label("Fine-tuning").select_option("off")
    start_and_reload(page)
    expect(runs.get_by_role("progressbar")).to_have_attribute("aria-valuenow", re.compile("^[1-9]"), **MODELS)
    expect(runs).to_contain_text(re.compile("About .+ left"), **MODELS)
    button(page, "Cancel run").click()
    expect(runs).to_contain_text("This run was cancelled")

    button(page, "New run").click()
    expect(page.get_by_role("radio", name=re.compile("^Context"))).to_be_checked()
    expect(page.get_by_label("Stride")).to_have_count(0)
    start_and_reload(page)
    button(page, "Show predictions").click(**MODELS)
    overall = runs.get_by_label("Overall IoU")
    expect(overall).to_be_visible(**MODELS)

    assert read_time_slot_folder(workspace.download("Ground truth", tmp_path / "truth"), clock) == truth
    predicted = read_time_slot_folder(workspace.download("Prediction", tmp_path / "run"), clock)
    scores = score(truth, predicted)
    assert scores.iou > 0.6
    assert abs(float(overall.inner_text()) - scores.iou) < 0.0051
    for number, name in enumerate(CAST):
        shown = re.search(r"IoU (\S+)", page.get_by_role("group", name=name).inner_text())[1]
        assert abs(float(shown) - scores.characters[number].iou) < 0.0051

    # The lane splits a stretch wherever its evidence changes, so only the start is sure to match the file.
    start = predicted[0][0].start
    page.mouse.move(*point_in(workspace.lane("Admiral", "Prediction for"), (start + 2) / clock.frames))
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(f"% confidence.*frames {start} to"))

    before = overall.inner_text()
    workspace.drag("Astronaut", 5, 100)
    expect(overall).not_to_have_text(before)
    workspace.press("Control+z")
    expect(overall).to_have_text(before)
