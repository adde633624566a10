"""The CUDA path beside the CPU's. Skipped without a GPU."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
import skimage.data
import torch

from annotations.errors import UserError
from annotations.timeline.metrics import score
from tracking.engine import boxes
from tracking.engine.models import files, runtime, table
from tracking.engine.models.choice import choose_models
from tracking.engine.models.embedders import BodyEmbedder, Dino, FaceNet
from tracking.engine.models.gpu import TorchNetwork
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.recognition.recogniser import Recogniser
from tracking.engine.run import track
from tracking.engine.settings import RunSettings, Training
from tracking.engine.task import Task

pytestmark = pytest.mark.skipif(runtime.resolve_device("auto") == "cpu", reason="needs a GPU")

PHOTO = skimage.data.astronaut()
BRIEF = Training(epochs=1, triplet_epochs=1, steps=4, unlabelled_faces=128)
NETWORKS = {
    "mtcnn_propose": (table.MTCNN, None),
    "mtcnn_refine": (table.MTCNN, (24, 24)),
    "mtcnn_output": (table.MTCNN, (48, 48)),
    "facenet": (table.FACENET_CASIA, FaceNet.SIZE),
    "facenet_trunk": (table.FACENET_CASIA, FaceNet.SIZE),
    "dinov2": (table.DINOV2, Dino.SIZE),
    "dinov2_trunk": (table.DINOV2, Dino.SIZE),
    "osnet": (table.OSNET, BodyEmbedder.SIZE),
    "yolo": (table.YOLO11N, None),
    "detr": (table.DETR, None),
}


@pytest.fixture
def cpu(toolkit):
    """In float32, as the GPU is. Some processors would round to bfloat16."""
    core, hint = runtime.openvino_core(), "INFERENCE_PRECISION_HINT"
    usual = core.get_property("CPU", hint)
    core.set_property("CPU", {hint: "f32"})
    yield Toolkit(toolkit.choice, "cpu")
    core.set_property("CPU", {hint: usual})


def source_of(graph):
    model, size = NETWORKS[graph]
    return runtime.Source(graph, files.fetch(model), size)


def crops(count, size):
    height, width = size or (256, 448)
    return [boxes.resize(PHOTO[row : 300 + row, 80 : 380 + row], width, height) for row in range(count)]


def error_of(outputs, expected):
    return np.linalg.norm(outputs - expected) / np.linalg.norm(expected)


@contextmanager
def room_for(megabytes):
    """Beyond what is in use. PyTorch's allocator then fails as it does on a full GPU."""
    gc.collect()
    torch.cuda.empty_cache()
    most = torch.cuda.memory_reserved() + megabytes * 2**20
    torch.cuda.set_per_process_memory_fraction(most / torch.cuda.mem_get_info()[1])
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


@pytest.mark.parametrize("graph", NETWORKS)
def test_a_network_gives_the_cpus_outputs_to_threads_that_share_it(shared, graph):
    source = source_of(graph)
    network, pictures = runtime.load(source, "cuda"), crops(9, source.size)
    expected = TorchNetwork(source.build(), "cpu")(pictures)
    parts = [slice(0, 3), slice(3, 4), slice(4, 9), slice(5, 9), slice(8, 9)] * 4
    with ThreadPoolExecutor(4) as pool:
        for part, outputs in zip(parts, pool.map(lambda part: network(pictures[part]), parts), strict=True):
            assert error_of(outputs, expected[part]) < 0.01


@pytest.mark.parametrize(
    "settings",
    [
        RunSettings("context"),
        RunSettings("dvt"),
        RunSettings("faces", finetune="off"),
        RunSettings("victer", finetune="off"),
        RunSettings("victer", "strongsort", finetune="off"),
    ],
    ids=lambda settings: f"{settings.method}-{settings.tracker}",
)
def test_a_method_gives_the_cpus_timeline_and_the_same_again(film, cast, toolkit, cpu, settings):
    first, again, expected = (
        track(film, cast, settings, tools, use_cache=False) for tools in (toolkit, toolkit, cpu)
    )
    assert first.device == "cuda"
    assert first.slots == again.slots
    assert score(expected.lanes(), first.lanes()).iou > 0.95


def trained(film, cast, toolkit, finetune):
    settings = RunSettings("faces", finetune=finetune, training=BRIEF)
    return Recogniser(Task(film, cast, settings, toolkit, cache_training=False))


@pytest.mark.parametrize("finetune", ["full", "top"])
@pytest.mark.parametrize("embedder", [table.FACENET_CASIA.name, table.DINOV2.name])
def test_the_same_seed_gives_the_same_weights(shared, film, cast, embedder, finetune):
    toolkit = Toolkit(replace(choose_models(), face_embedder=embedder), "cuda")
    first, again = (trained(film, cast, toolkit, finetune) for _ in range(2))
    assert first.embedder_name == again.embedder_name
    assert error_of(first.embedder(first.pictures), toolkit.face_embedder()(first.pictures)) > 1e-4


def test_a_network_that_runs_out_of_memory_goes_on_in_smaller_batches(shared, caplog):
    source = source_of("facenet")
    pictures = crops(32, source.size)
    expected = runtime.load(source, "cuda")(pictures)
    short, starved = (runtime.load(source, "cuda") for _ in range(2))
    with room_for(0), pytest.raises(UserError, match="too little free memory"):
        starved(pictures)
    caplog.clear()
    with room_for(128):
        assert error_of(short(pictures), expected) < 0.01
    assert "Going on with batches of 16" in caplog.text
    assert error_of(starved(pictures), expected) < 0.01


def test_training_that_runs_out_of_memory_goes_on_in_smaller_batches(shared, film, cast, toolkit, caplog):
    recogniser = trained(film, cast, toolkit, "full")
    assert recogniser.gathered.unlabelled
    with room_for(1000):
        assert np.isfinite([epoch.loss for epoch in recogniser.tuned.epochs]).all()
    assert "Going on with batches" in caplog.text
