import subprocess
import sys

import numpy as np
import pytest
import skimage.data

from annotations.errors import UserError
from annotations.folders import cache_dir
from tracking.engine import boxes
from tracking.engine.models import files, runtime, table
from tracking.engine.models.detectors import PersonDetector, YuNet
from tracking.engine.models.embedders import Dino, FaceNet, unit
from tracking.engine.models.gpu import TorchNetwork
from tracking.engine.opencv import cv2

PHOTO = skimage.data.astronaut()


def crops(size):
    return [boxes.resize(part, *size[::-1]) for part in (PHOTO[60:190, 160:290], PHOTO, PHOTO[200:])]


def test_the_cpu_runtime_and_batched_pytorch_give_the_same_embeddings():
    source = runtime.Source("dinov2", files.fetch(table.DINOV2), Dino.SIZE)
    converted = Dino(runtime.load(source, "cpu"))(crops(Dino.SIZE))
    batched = Dino(TorchNetwork(source.build(), "cpu"))(crops(Dino.SIZE))
    assert (converted * batched).sum(1).min() > 0.995
    assert converted[0] @ converted[2] < 0.8


def test_facenet_loads_a_file_with_a_classifier_layer_as_the_publishers_has(shared, tmp_path):
    import torch

    weights = shared / "models" / "facenet-casia-webface.pt"
    classifier = {"logits.weight": torch.zeros(8631, 512), "logits.bias": torch.zeros(8631)}
    torch.save({**torch.load(weights), **classifier}, tmp_path / "vggface2.pt")
    loaded = TorchNetwork(runtime.Source("facenet", [tmp_path / "vggface2.pt"]).build(), "cpu")
    converted = runtime.load(runtime.Source("facenet", [weights], FaceNet.SIZE), "cpu")
    assert (loaded(crops(FaceNet.SIZE)) * unit(converted(crops(FaceNet.SIZE)))).sum(1).min() > 0.995


def test_yunet_finds_what_opencvs_own_reader_of_it_finds(shared):
    weights = shared / "models" / "face_detection_yunet_2023mar.onnx"
    _, expected = cv2.FaceDetectorYN.create(str(weights), "", (512, 512), 0.8).detect(PHOTO[..., ::-1].copy())
    [found] = YuNet(weights)([PHOTO], 0.8)
    assert len(found) == len(expected) == 1
    assert [*found.boxes[0, :2], *boxes.sizes(found.boxes[0])] == pytest.approx(expected[0, :4], abs=2)
    assert found.landmarks[0].ravel() == pytest.approx(expected[0, 4:14], abs=2)


def test_mtcnn_finds_what_facenet_pytorchs_own_cascade_finds(toolkit):
    from facenet_pytorch import MTCNN

    [expected], _, [landmarks] = MTCNN().detect(PHOTO, landmarks=True)
    [found] = toolkit.mtcnn()([PHOTO], 0.95)
    assert boxes.overlap(found.boxes, np.array([expected], np.float32)).item() > 0.9
    assert found.landmarks[0] == pytest.approx(landmarks.astype(float), abs=3)
    assert len(toolkit.mtcnn()([PHOTO[:9, :300]], 0.95)[0]) == 0


def test_yolo_finds_what_ultralytics_finds_at_a_size_that_it_was_not_converted_at(shared):
    source = runtime.Source("yolo", [shared / "models" / "yolo11n.pt"])
    source.build()  # makes Ultralytics keep to itself before it is imported here
    from ultralytics import YOLO

    [expected] = YOLO(source.files[0])(
        PHOTO[..., ::-1].copy(), imgsz=512, conf=0.5, classes=[0], device="cpu"
    )
    [found] = PersonDetector(runtime.load(source, "cpu"), relative=False)([PHOTO], 0.5)
    assert len(found) == len(expected.boxes) == 1
    assert boxes.overlap(found.boxes, np.array(expected.boxes.xyxy.tolist()))[0, 0] > 0.95


def test_a_users_ultralytics_file_gives_a_row_for_each_cell_or_is_refused(tmp_path):
    import torch

    def build(name, make):
        if make:
            (network := make(name, nc=2, verbose=False)).names = {0: "cat", 1: "Person"}
            network.end2end = True
            torch.save({"model": network.eval().fuse(verbose=False)}, tmp_path / "own.pt")
        return runtime.Source("yolo", [tmp_path / "own.pt"]).build()

    with pytest.raises(UserError, match="damaged"):
        build("", None)  # makes Ultralytics keep to itself before it is imported here
    from ultralytics.nn.tasks import DetectionModel, SegmentationModel

    rows = TorchNetwork(build("yolo26n.yaml", DetectionModel), "cpu")([PHOTO[:64, :64]])
    assert rows.shape == (1, 8**2 + 4**2 + 2**2, 5)
    for name, make in {"yolo11n-seg.yaml": SegmentationModel, "yolov8n-p6.yaml": DetectionModel}.items():
        with pytest.raises(UserError, match="not a YOLO detector"):
            build(name, make)


@pytest.mark.parametrize("load", [YuNet, lambda path: runtime.Source("facenet", [path]).build()])
def test_a_damaged_model_file_is_named(load, tmp_path):
    (path := tmp_path / "weights.bin").write_text("<html>Not found</html>")
    with pytest.raises(UserError, match=r"weights\.bin: damaged"):
        load(path)


@pytest.mark.parametrize(("device", "cause"), [("tpu", "not a device"), ("cuda:99", "no such GPU")])
def test_a_device_that_is_not_there_is_refused(device, cause):
    with pytest.raises(UserError, match=cause):
        runtime.resolve_device(device)


def test_a_converted_network_that_is_damaged_is_converted_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("VICTER_DATA_DIR", str(tmp_path))
    source, pictures = runtime.Source("mtcnn_refine", [], (24, 24)), crops((24, 24))
    expected = runtime.load(source, "cpu")(pictures)
    [weights] = cache_dir().glob("networks/*.bin")
    weights.write_bytes(bytes(weights.stat().st_size))
    assert np.array_equal(runtime.load(source, "cpu")(pictures), expected)
    assert "is damaged" in caplog.text


DROP_NETWORKS_THEN_INTERRUPT = """
import gc, signal, numpy
from tracking.engine.models import runtime
networks = [runtime.load(runtime.Source("mtcnn_refine", [], (24, 24)), "cpu") for _ in range(3)]
[network([numpy.zeros((24, 24, 3), "uint8")]) for network in networks]
while networks:
    del networks[0]
    gc.collect()
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.raise_signal(signal.SIGINT)
"""


def test_ctrl_c_does_not_crash_a_process_that_has_dropped_networks():
    ended = subprocess.run([sys.executable, "-c", DROP_NETWORKS_THEN_INTERRUPT], capture_output=True)
    assert b"KeyboardInterrupt" in ended.stderr, ended
