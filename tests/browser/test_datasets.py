import json
import shutil

from playwright.sync_api import expect

from annotations.media.decode import decode
from annotations.media.probe import probe
from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, Workspace, button, item, pick
from tests.support.datasets import as_json, table, unzipped
from tests.support.docs import run_example
from tests.support.videos import frame_number
from tests.support.zips import zipped
from tests.web_helpers import admiral_photo, encoded, pilot_photo


def download(row, target):
    with row.page.expect_download() as started:
        row.get_by_role("link", name="Download").click(timeout=120_000)
    started.value.save_as(target)
    return target


def open_tab(page, name):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=name).click()


def import_project(page, how, paths):
    page.goto("/")
    button(page, "Import a dataset or archive").click()
    pick(page, button(page, how), paths)
    return item(page, "Import")


def choose_again(page, folder, maker="Not known"):
    button(page, "Choose the files").click()
    page.get_by_label("Who made the time slots").select_option(label=maker)
    pick(page, button(page, "Choose a folder"), folder)


def test_a_dataset_comes_in_gets_its_video_and_leaves_as_a_reel_a_version_and_an_archive(
    page, numbered_file, tmp_path
):
    broken = tmp_path / "Broken.zip"
    broken.write_bytes(zipped({"vct1/time_slot/0.csv": table((2, 1))}))
    expect(import_project(page, "Choose zips", broken)).to_contain_text("vct1/time_slot/0.csv, row 2")
    page.goto("/")
    expect(item(page, "Broken")).to_contain_text("Its import has not finished")
    page.get_by_role("link", name="Broken").click()
    button(page, "Give up the import").click()
    expect(button(page, "Import a dataset or archive")).to_be_visible()
    expect(item(page, "Broken")).to_be_hidden()

    for name in ("vct1", "vct2"):
        folder = tmp_path / "Season" / name
        (folder / "time_slot").mkdir(parents=True)
        (folder / "time_slot" / "0.csv").write_bytes(table((0.2, 0.32), (1.96, 2)))
        (folder / "time_slot" / "1.csv").write_bytes(table())
        (folder / "characters.json").write_bytes(as_json({"0": "Ada", "1": "Ben"}))
    shutil.copy(numbered_file, tmp_path / "Season" / "vct1" / "vct1.mp4")
    (mended := tmp_path / "Season" / "vct2" / "time_slot" / "1.csv").write_bytes(table((2, 1)))
    # The page is reloaded when all has arrived, but before the import has begun.
    page.route("**/api/imports/", lambda route: route.abort())
    report = import_project(page, "Choose a folder", tmp_path / "Season")
    expect(button(report, "Try again")).to_be_visible()
    page.unroute("**/api/imports/")
    page.reload()
    expect(report).to_contain_text("The upload of 7 files was interrupted")
    sent = []
    page.on("request", lambda request: request.method == "PATCH" and sent.append(request.url))
    choose_again(page, tmp_path / "Season")
    expect(page.get_by_role("alert")).to_contain_text("vct2/time_slot/1.csv, row 2")
    mended.write_bytes(table())
    choose_again(page, tmp_path / "Season", maker="A person")
    expect(report).to_have_count(1)
    expect(report).to_contain_text("2 videos and 2 characters, with 1 video file still to attach")
    assert len(sent) == 1
    report.get_by_role("link", name="See the videos").click()
    pick(page, button(item(page, "vct2.mp4"), "Attach the video"), numbered_file)
    for name in ("vct1.mp4", "vct2.mp4"):
        expect(item(page, name)).to_contain_text("50 frames", timeout=120_000)

    button(page, "Options for Ada").click()
    page.get_by_role("menuitem", name="Cut a reel").click()
    expect(page.get_by_role("dialog")).to_contain_text("4 clips")
    button(page, "Cut").click()
    reel = probe(download(item(page, "ada.mp4"), tmp_path / "reel.mp4"))
    assert [frame_number(frame.rgb()) for frame in decode(reel)] == [5, 6, 7, 49] * 2
    page.get_by_role("dialog").get_by_role("link", name="Datasets").click()

    button(page, "New version").click()
    page.get_by_role("checkbox", name="vct1.mp4").uncheck()
    page.get_by_label("The split of vct2.mp4").select_option("Test")
    page.get_by_label("The source of vct2.mp4").fill("A film archive")
    assert serious_violations(page) == []
    button(page, "Export 1 video").click()
    files = unzipped(download(item(page, "season-v1.zip"), tmp_path / "v1.zip").read_bytes())
    about = json.loads(files["vct1/about.json"])
    assert [about[key] for key in ("name", "split", "source")] == ["vct2.mp4", "test", "A film archive"]
    assert about["labels"] == "person"
    assert serious_violations(page) == []

    button(page, "Archive the project").click()
    archive = download(item(page, "season-archive.zip"), tmp_path / "moved.zip")
    expect(import_project(page, "Choose zips", archive)).to_contain_text("from an archive")
    expect(page.get_by_role("link", name="Season", exact=True)).to_be_visible()
    assert (
        download(item(page, "season-v1.zip"), tmp_path / "again.zip").read_bytes()
        == (tmp_path / "v1.zip").read_bytes()
    )
    open_tab(page, "Videos")
    assert Workspace.open(page, "vct2.mp4").saved() == [[(5, 8), (49, 50)], []]


def test_a_token_runs_the_script_in_the_docs_and_its_run_is_drawn(page, server, scenes_file, tmp_path):
    shutil.copy(scenes_file, tmp_path / "film.mp4")
    (tmp_path / "cast").mkdir()
    for name, photo in {"Admiral": admiral_photo(), "Pilot": pilot_photo()}.items():
        (tmp_path / "cast" / f"{name}.png").write_bytes(encoded(photo))
    page.goto("/")
    page.get_by_role("button", name="Account:").click()
    page.get_by_role("menuitem", name="API tokens").click()
    button(page, "New token").click()
    page.get_by_label("Name").fill("Laptop")
    button(page, "Create").click()
    token = page.get_by_role("textbox", name="Token").input_value()
    button(page, "Done").click()

    run_example("From upload to dataset", tmp_path, VICTER_URL=server.url, VICTER_TOKEN=token)

    files = unzipped((tmp_path / "my-film-v1.zip").read_bytes())
    assert files["vct1/time_slot/1.csv"] == table(("00:00:00:50", "00:00:01:50"))
    assert "Predicted by a model" in files["README.md"].decode()
    button(item(page, "Laptop"), "Revoke").click()
    button(page.get_by_role("dialog"), "Revoke").click()
    expect(page.get_by_text("No tokens yet")).to_be_visible()

    page.goto("/")
    page.get_by_role("link", name="My film").click()
    Workspace.open(page, "film.mp4")
    page.goto(f"{page.url.partition('?')[0]}?predictions=shown")
    button(page, "Video with boxes").click(**MODELS)
    button(page, "Make the video").click()
    drawn = probe(download(item(page, "film-prediction.mp4"), tmp_path / "drawn.mp4"))
    assert (drawn.clock.frames, drawn.width) == (48, 512)
    assert drawn.height > 256


def test_the_api_reference_works_under_a_strict_content_security_policy(page):
    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    assert "unsafe" not in page.goto("/api/docs/").headers["content-security-policy"]
    page.get_by_placeholder("Filter by tag").fill("tokens")
    page.locator("#operations-tokens-tokens_list").get_by_role("button").first.click()
    button(page, "Try it out").click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"results"')
    assert complaints == []
