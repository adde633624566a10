"""Downloads, and the choice that follows from them, against a publisher on loopback."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from annotations.errors import UserError
from tracking.engine.models import files
from tracking.engine.models.choice import choose_again, choose_models, stored_choice
from tracking.engine.models.table import FACENET_CASIA, ROLES, ModelFile, model_named

WEIGHTS = b"weights" * 100_000


class Publisher(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requests.append(self.path)


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Stands at every standard model's address, with nothing published yet."""
    monkeypatch.setenv("VICTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("VICTER_MODEL_DIR", raising=False)
    (site := tmp_path / "site").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Publisher, directory=site)) as server:
        server.requests, server.site = [], site
        for role, options in ROLES.items():
            first, *others = options.standard
            name = first.files[0].name
            file = ModelFile(
                name, f"http://127.0.0.1:{server.server_port}/{name}", hashlib.sha256(WEIGHTS).hexdigest()
            )
            monkeypatch.setitem(
                ROLES, role, options._replace(standard=(first._replace(files=(file,)), *others))
            )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def yolo():
    return ROLES["person_detector"].standard[0]


def downloaded():
    return [path.name for path in files.download_folder().iterdir() if path.suffix != ".lock"]


def test_a_download_shows_progress_and_is_made_once(publisher):
    (publisher.site / "yolo11n.pt").write_bytes(WEIGHTS)
    reports = []
    [path] = files.fetch(yolo(), lambda *report: reports.append(report))
    assert path.read_bytes() == WEIGHTS
    assert len(reports) > 1
    assert reports[-1] == ("Downloading yolo11n.pt", 1)
    assert files.fetch(yolo()) == [path]
    assert publisher.requests == ["/yolo11n.pt"]


def test_a_download_with_the_wrong_checksum_leaves_nothing(publisher):
    (publisher.site / "yolo11n.pt").write_bytes(WEIGHTS[:-1])
    with pytest.raises(UserError, match=r"yolo11n\.pt.*wrong checksum"):
        files.fetch(yolo())
    assert downloaded() == []


def test_a_cancelled_download_leaves_nothing(publisher):
    (publisher.site / "yolo11n.pt").write_bytes(WEIGHTS)

    def cancel(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        files.fetch(yolo(), cancel)
    assert downloaded() == []


def test_auto_falls_back_role_by_role_and_then_keeps_its_choice(publisher):
    (publisher.site / "yolo11n.pt").write_bytes(WEIGHTS)
    assert stored_choice() is None
    choice = choose_models()
    assert (choice.person_detector, choice.face_detector) == ("yolo11n", "mtcnn")

    (publisher.site / "face_detection_yunet_2023mar.onnx").write_bytes(WEIGHTS)
    publisher.requests.clear()
    assert choose_models() == choice
    assert publisher.requests == []
    assert choose_again().face_detector == choose_models().face_detector == "yunet"


def test_an_explicit_choice_never_falls_back(publisher):
    assert choose_models("standard").person_detector == "yolo11n"
    with pytest.raises(UserError, match=r"yolo11n\.pt.*HTTP 404.*VICTER_MODEL_DIR"):
        files.fetch(yolo())


def test_a_file_in_the_users_folder_comes_first_and_is_taken_as_it_is(publisher, tmp_path, monkeypatch):
    (folder := tmp_path / "mine").mkdir()
    monkeypatch.setenv("VICTER_MODEL_DIR", str(folder))
    assert choose_models().face_embedder == "dinov2-small"
    (folder / "facenet-casia-webface.pt").write_bytes(b"mine")
    (folder / "yolo11n.pt").write_bytes(b"mine")
    assert choose_models().face_embedder == FACENET_CASIA.name
    assert files.fetch(yolo()) == [folder / "yolo11n.pt"]
    assert choose_models("portable").face_embedder == "dinov2-small"


def test_the_user_can_name_any_ultralytics_file(publisher, tmp_path, monkeypatch):
    (own := tmp_path / "yolo26x.pt").write_bytes(b"mine")
    monkeypatch.setenv("VICTER_PERSON_MODEL", str(own))
    assert files.fetch(model_named(choose_models().person_detector)) == [own]


def test_a_model_folder_that_does_not_exist_is_named(publisher, tmp_path, monkeypatch):
    monkeypatch.setenv("VICTER_MODEL_DIR", str(tmp_path / "typo"))
    with pytest.raises(UserError, match="typo: VICTER_MODEL_DIR"):
        choose_models()
