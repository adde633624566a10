from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.cluster.services import Postgres
from tests.cluster.sites import Cluster, Site, long_film
from tests.live_server import LiveServer

TRAINING = {"epochs": 4, "triplet_epochs": 1, "steps": 4, "batch_size": 2, "unlabelled_faces": 8}
FACES = {"method": "faces", "stride": 1, "finetune": "top", "training": TRAINING}


def known_run(site, file, **settings):
    """A way to start the same run afresh, and what it finds when nothing disturbs it."""
    video = site.add_film(file)

    def start():
        site.wait_until_idle(len(site.machines))
        site.clear_cache()
        return site.post("runs", video=video["id"], **settings)

    return SimpleNamespace(video=video, settings=settings, start=start, result=site.result(start()))


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    return long_film(tmp_path_factory.mktemp("film") / "film.mp4", 48)


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, film):
    """Its second machine joins once the first has shown what one worker finds."""
    with ExitStack() as running:
        cluster = Cluster(tmp_path_factory.mktemp("cluster"), running)
        cluster.add_machine()
        cluster.context = known_run(cluster, long_film(film.with_name("sparse.mp4"), 16))
        cluster.faces = known_run(cluster, film, **FACES)
        cluster.add_machine()
        yield cluster


@pytest.fixture(scope="session")
def embedded(tmp_path_factory, film):
    with LiveServer(tmp_path_factory.mktemp("embedded")) as server:
        site = Site(server)
        site.faces = known_run(site, film, **FACES)
        yield site


@pytest.fixture(scope="session")
def postgres():
    """Besides the cluster's own."""
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["cluster", "embedded"])
def site(request):
    return request.getfixturevalue(request.param)
