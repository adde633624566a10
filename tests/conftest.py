import pytest
from hypothesis import settings

from tests.support import CHECKOUT, shared_dir

pytest_plugins = ["tests.web_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


def group_of(item):
    """Tests that share servers or a browser go to one process."""
    path = item.path.relative_to(CHECKOUT / "tests")
    if path.parts[0] == "cluster":
        return "cluster" if "cluster" in item.fixturenames or "[cluster]" in item.name else "embedded"
    return str(path.parent if path.parts[0] == "browser" else path)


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
