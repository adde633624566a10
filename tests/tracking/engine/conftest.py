import pytest

from annotations.formats import cfiv
from annotations.media.decode import decode
from annotations.media.probe import probe
from tests.support.videos import encode
from tracking.engine.models.choice import choose_models
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import labelled_cast


@pytest.fixture(scope="session")
def toolkit():
    return Toolkit(choose_models())


@pytest.fixture(scope="session")
def film(sample_folder):
    return probe(sample_folder / "sample.mp4")


@pytest.fixture(scope="session")
def cast(toolkit, sample_folder):
    return labelled_cast(toolkit, cfiv.face_files(sample_folder / "face"))


@pytest.fixture(scope="session")
def truth(film, sample_folder):
    return cfiv.read_time_slot_folder(sample_folder, film.clock)


@pytest.fixture(scope="session")
def excerpt(film, tmp_path_factory):
    """The last of the two-shot and the first of the stranger's, at six frames a second."""
    pictures = [frame.rgb() for frame in decode(film, 288, 336) if frame.index % 4 == 0]
    return probe(encode(tmp_path_factory.mktemp("excerpt") / "clean.mp4", pictures, rate=6))
