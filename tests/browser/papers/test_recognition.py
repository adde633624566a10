import re

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import MODELS, Workspace, button, found_faces, point_in
from tests.support.recognition import BRIEF_TRAINING
from tests.web_helpers import admiral_photo, encoded, pilot_photo


def add_cast(api, page, project):
    for name, photo in {"Ada": admiral_photo(), "Ben": pilot_photo()}.items():
        character = api.post("/api/characters/", json={"project": project, "name": name}).json()["id"]
        api.post("/api/faces/", data={"character": character}, files={"file": ("a.png", encoded(photo))})
    page.reload()
    for name in ("Ada", "Ben"):
        expect(found_faces(page, name)).to_have_count(1, **MODELS)


def start_victer(page, **training):
    button(page, "New run").click()
    page.get_by_role("radio", name=re.compile("^ViCTer")).check()
    page.get_by_text("Advanced: training").click()
    expect(page.get_by_label("Confidence")).to_have_value("0.99")
    for name, value in training.items():
        page.locator(f"input[name={name}]").fill(str(value))
    assert serious_violations(page) == []
    button(page, "Start").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def watch_and_cancel_training(page):
    start_victer(page, **BRIEF_TRAINING | {"epochs": 100, "steps": 20})
    for epoch in (1, 2):
        expect(page.get_by_role("img", name=re.compile(f"FixMatch loss.*epoch {epoch},"))).to_be_visible(
            **MODELS
        )
    page.get_by_role("link", name="Recognition").click()
    expect(page.get_by_role("img", name=re.compile("^Pseudo-labels"))).to_be_visible()
    button(page, "Cancel run").click()
    expect(page.get_by_text("This run was cancelled")).to_be_visible()
    page.get_by_role("link", name="two.mp4").click()


def confirm_faces(page):
    """All of Ada's but one, and Ben's, two of them as strangers. Returns how many are Ada's."""
    page.get_by_role("link", name="Confirm faces").click()
    ada, ben = (page.get_by_role("region", name=f"Suggested: {name}") for name in ("Ada", "Ben"))
    ada.get_by_role("button", name="Select all").click()
    ada.get_by_role("checkbox").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    amount = ada.get_by_role("checkbox").count() - 1
    assert serious_violations(page) == []
    button(ada, f"Confirm {amount} as Ada").click()
    expect(ada.get_by_role("checkbox")).to_have_count(1)

    ben.get_by_role("checkbox").nth(0).click()
    ben.get_by_role("checkbox").nth(2).click(modifiers=["Shift"])
    button(ben, "Someone else").click()
    page.get_by_role("menuitem", name="Stranger").click()
    strangers = page.get_by_role("region", name="Confirmed: strangers")
    expect(strangers.get_by_role("checkbox")).to_have_count(3)
    strangers.get_by_role("checkbox").first.click()
    button(strangers, "Change").click()
    page.get_by_role("menuitem", name="Take out").click()
    expect(strangers.get_by_role("checkbox")).to_have_count(2)
    page.get_by_role("link", name="Results").click()
    return amount


def test_a_user_trains_explores_the_faces_and_measures_them_on_a_test_set(film, page, api, project):
    add_cast(api, page, project)
    watch_and_cancel_training(page)
    start_victer(page, **BRIEF_TRAINING)
    button(page.get_by_role("complementary", name="Runs"), "Show predictions").click(**MODELS)
    expect(page.get_by_label("Settings and models")).to_contain_text("FixMatch epochs2")
    page.get_by_role("link", name="Recognition").click()
    page.reload()

    expect(page.get_by_role("img", name=re.compile("triplet loss.*epoch 3,.*epoch 4,"))).to_be_visible()
    expect(page.get_by_role("application", name="Distances to Ada: After")).to_contain_text("Threshold")
    face_map = page.get_by_role("application", name="Map of faces: After")
    markers = face_map.locator(".marker")
    looks = markers.evaluate_all("all => all.map(one => [one.getAttribute('fill'), one.getAttribute('d')])")
    assert len({colour for colour, _ in looks}) == len({shape for _, shape in looks}) == 2

    amount = confirm_faces(page)
    page.reload()
    results = page.get_by_role("region", name="On the test set")
    expect(results).to_contain_text("Accuracy before training100.0%")
    cells = results.get_by_role("row", name="Ada").get_by_role("cell")
    expect(cells).to_have_text(
        [str(amount), re.compile(r"^\d\.\d\d"), re.compile(r"^\d\.\d\d"), "0.0%", "0.0%"]
    )
    expect(page.get_by_role("img", name=re.compile("^Accuracy.*epoch 4,"))).to_be_visible()
    for _ in ("dark", "light"):
        assert serious_violations(page) == []
        page.get_by_role("button", name=re.compile("^Use the .* theme")).click()

    run = re.search(r"/runs/(\d+)", page.url)[1]
    frames = [face["frame"] for face in api.get(f"/api/runs/{run}/recognition/").json()["faces"]]
    inspector = page.get_by_role("complementary", name="Selected face")
    markers.nth(2).scroll_into_view_if_needed()
    page.mouse.click(*point_in(markers.nth(2), 0.5))
    expect(page.get_by_role("tooltip")).to_contain_text("Ada")
    expect(inspector.locator("video")).to_have_attribute("data-frame", str(frames[2]))
    face_map.press("PageDown")
    expect(inspector.get_by_role("status").filter(has_text=f"frame {frames[3]}")).to_be_visible()
    face_map.press("Enter")
    expect(page).to_have_url(re.compile(rf"/videos/\d+\?run={run}"))
    Workspace(page).expect_frame(frames[3])
    expect(page.locator(".run-box-name")).to_have_text("Ada")
