import pytest
from playwright.sync_api import expect

from tests.browser.steps import MODELS, Workspace, upload
from tests.support.shots import dialogue_video


@pytest.fixture
def dialogue(api, page, project, tmp_path):
    """An open video of five shots of two seconds, from cameras A B A B C, once its cuts are found."""
    upload(page, dialogue_video(tmp_path / "talk.mp4", "ABABC", frames_each=50))
    for name in ("Ada", "Ben"):
        api.post("/api/characters/", json={"project": project, "name": name}).raise_for_status()
    workspace = Workspace.open(page, "talk.mp4")
    expect(page.get_by_label("Cuts: 4 cuts")).to_be_visible(**MODELS)
    assert workspace.cuts() == [50, 100, 150, 200]
    return workspace
