import pytest

from tests.browser.steps import Workspace, upload
from tests.support.recognition import two_faces_film


@pytest.fixture
def film(page, project, tmp_path):
    """An open video of two faces, with nobody in its cast."""
    upload(page, two_faces_film(tmp_path / "two.mp4"))
    return Workspace.open(page, "two.mp4")
