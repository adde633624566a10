from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import MODELS, add_character, button, drag, drop, found_faces, item, point_in


def test_a_picture_with_no_face_or_several_asks_for_help(page, project, api, sample_folder, tmp_path):
    pair = Image.new("RGB", (600, 300))
    for number in (0, 1):
        pair.paste(
            Image.open(sample_folder / "face" / f"{number}_front.png").resize((300, 300)), (300 * number, 0)
        )
    pair.save(tmp_path / "pair.png")
    Image.new("RGB", (400, 400), "teal").save(tmp_path / "wall.png")
    (tmp_path / "notes.png").write_text("Not a picture.")

    add_character(page, "Ada")
    drop(item(page, "Ada"), *(tmp_path / name for name in ("notes.png", "pair.png", "wall.png")))
    expect(page.get_by_role("alert")).to_contain_text("notes.png is not a picture")

    several = page.get_by_role("dialog", name="Which face is Ada?")
    expect(several).to_contain_text("pair.png", **MODELS)
    rightmost = max((button(several, f"Face {n}") for n in (1, 2)), key=lambda face: face.bounding_box()["x"])
    rightmost.press("Enter")

    none = page.get_by_role("dialog", name="No face found")
    wall = none.get_by_role("img", name="wall.png")
    expect(wall).to_be_visible(**MODELS)
    drag(page, point_in(wall, 0.25, 0.25), point_in(wall, 0.75, 0.5))

    expect(found_faces(page, "Ada")).to_have_count(2)
    picked, drawn = api.get(f"/api/characters/?project={project}").json()["results"][0]["faces"]
    assert picked["box"][0] > 300
    assert drawn["box"] == [100, 100, 300, 200]


def test_a_click_that_misses_is_not_offered_as_a_face_and_a_run_warns_of_it(workspace):
    page = workspace.page
    page.mouse.click(*point_in(page.get_by_label("Paused frame"), 0.5))
    prompt = page.get_by_role("dialog", name="No face found")
    expect(prompt.locator("footer button")).to_have_text(["Remove picture", "Decide later"], **MODELS)

    button(prompt, "Decide later").click()
    button(page, "New run").click()
    expect(page.get_by_role("dialog")).to_contain_text("may leave out 1 picture")
