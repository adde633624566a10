import pytest
from playwright.sync_api import expect

from tests.browser.steps import MODELS, Workspace, button, found_faces, upload
from tests.web_helpers import admiral_photo, encoded


@pytest.fixture
def tracked(api, page, project, scenes_file):
    """An open video with a run in sight. It found the admiral; the pilot, in 12 to 36, has no picture."""
    upload(page, scenes_file)
    admiral, _ = (
        api.post("/api/characters/", json={"project": project, "name": name}).json()["id"]
        for name in ("Admiral", "Pilot")
    )
    face = {"file": ("face.png", encoded(admiral_photo()))}
    api.post("/api/faces/", data={"character": admiral}, files=face).raise_for_status()
    workspace = Workspace.open(page, "scenes.mp4")
    expect(found_faces(page, "Admiral")).to_have_count(1, **MODELS)
    button(page, "New run").click()
    button(page, "Start").click()
    button(page, "Show predictions").click(**MODELS)
    expect(workspace.lane("Admiral", "Prediction for")).to_be_visible()
    return workspace
