import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, button, drag, point_in


def test_a_user_draws_one_face_and_sees_it_found_boxed_and_scored(film, page, api, project):
    button(page, "New run").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name=re.compile("^DVT")).check()
    expect(dialog.get_by_label("Frames to skip")).to_have_value("60")
    dialog.get_by_label("Frames to skip").fill("2")
    dialog.get_by_label("Their name").fill("Ada <b>")
    button(dialog, "Start").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Draw a box")

    dialog.get_by_label("Frame of the query").fill("45")
    picture = dialog.get_by_label("Query frame")
    drag(page, point_in(picture, 0.33, 0.22), point_in(picture, 0.72, 0.68))
    assert serious_violations(page) == []
    button(dialog, "Start").click()

    runs = page.get_by_role("complementary", name="Runs")
    button(runs, "Show predictions").click(**MODELS)
    expect(runs).to_contain_text("Looked only for Ada <b>")
    expect(film.lane("Ada <b>", "Prediction for")).to_have_attribute("aria-label", re.compile("2 slots"))

    # The face drifts right by a pixel a frame, and its box goes with it.
    face, scale = page.locator(".run-box[data-part=face]"), film.video.bounding_box()["height"] / 256
    film.go_to(2)
    expect(page.locator(".run-box-name")).to_have_text("Ada <b>")
    before = point_in(face, 0.5)
    assert before == pytest.approx(point_in(film.video, 0.5, 0.45), abs=20 * scale)
    film.go_to(17)
    assert point_in(face, 0.5)[0] - before[0] == pytest.approx(15 * scale, abs=4 * scale)
    film.go_to(30)
    expect(face).to_have_count(0)
    film.press("Space")
    face.wait_for()
    button(runs, "frame 45").click()
    film.expect_frame(45)
    expect(face).to_have_count(1)
    runs.get_by_role("switch", name="Face boxes").uncheck()
    expect(face).to_have_count(0)

    # Ada is marked for her first shot alone, and Ben, whom nobody looked for, for the second.
    [ada] = api.get("/api/characters/", params={"project": project}).json()["results"]
    ben = api.post("/api/characters/", json={"project": project, "name": "Ben"}).json()
    tables = [
        ("files", (f"{n}.csv", f"start,end\n{times}\n")) for n, times in enumerate(["0,0.8", "0.8,1.6"])
    ]
    lanes = {"characters": f'{{"0": {ada["id"]}, "1": {ben["id"]}}}'}
    api.post(f"/api/timelines/{film.details['truth']}/import/", data=lanes, files=tables).raise_for_status()
    page.reload()
    expect(runs.get_by_label("Recall")).to_have_text(re.compile(r"1\.00|0\.9"))
    expect(runs.get_by_label("Precision")).to_have_text(re.compile(r"0\.[45]"))
    expect(runs.get_by_role("switch", name="Face boxes")).not_to_be_checked()
    assert serious_violations(page) == []
