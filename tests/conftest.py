import pytest
from hypothesis import settings

from tests.support import CHECKOUT, shared_dir

pytest_plugins = ["tests.web_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server or a browser go to one process: a folder of browser tests, or else a file."""
    for item in items:
        path = item.path.relative_to(CHECKOUT / "tests")
        item.add_marker(pytest.mark.xdist_group(str(path.parent if path.parts[0] == "browser" else path)))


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
