import pytest
from hypothesis import settings

from tests.support import shared_dir

pytest_plugins = ["tests.web_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    return shared_dir()


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    """The sample film as a CFIV folder. Shared by all tests, so leave it as it is."""
    from tracking.sample.film import render_sample

    folder = tmp_path_factory.mktemp("film") / "sample"
    render_sample(folder)
    return folder
