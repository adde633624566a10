"""One interface over the two ways of running a network: OpenVINO on a CPU, PyTorch on a GPU."""

import ctypes
import hashlib
import logging
import os
import re
import sys
import threading
import warnings
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from filelock import FileLock

from annotations.errors import UserError
from annotations.folders import cache_dir
from tracking.engine.types import Floats, Image

logger = logging.getLogger(__name__)

Network = Callable[[Sequence[Image]], Floats]
"""Pictures of one size in, one output row for each. Safe to call from several threads."""

GRAPH_VERSION = 1  # raise it when graphs.py changes, so that models are converted again

_core_lock = threading.Lock()


@dataclass(frozen=True)
class Source:
    """`graph` names a function in graphs.py. `size` is (height, width), or None for any size.

    Tiny pictures are worth running `batch` times as many at once.
    """

    graph: str
    files: Sequence[Path]
    size: tuple[int, int] | None = None
    batch: int = 1

    def build(self) -> Any:
        from tracking.engine.models import graphs

        try:
            return getattr(graphs, self.graph)(*self.files)
        except (UserError, ImportError):
            raise
        except Exception as error:  # each library has its own errors for a file that it can't read
            raise UserError(f"{self.files[-1]}: damaged, or not a {self.graph} model.") from error


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def resolve_device(name: str) -> str:
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", name):
        raise UserError(f"{name}: not a device. Use auto, cpu, cuda or cuda:N.")
    if name == "cpu":
        return name
    if int(name.partition(":")[2] or 0) < _gpu_count():
        return "cuda" if name == "auto" else name
    if name != "auto":
        raise UserError(f"{name}: this machine has no such GPU.")
    return "cpu"


def processor_of(device: str) -> str:
    """In words, for a list of workers."""
    if device == "cpu":
        return "1 core" if cores() == 1 else f"{cores()} cores"
    import torch

    gpu = torch.cuda.get_device_properties(device)
    return f"{gpu.name}, {gpu.total_memory / 2**30:.0f} GiB"


def _gpu_count() -> int:
    try:
        ctypes.CDLL("libcuda.so.1")  # no driver, no GPU: known without seconds of importing torch
    except OSError:
        return 0
    import torch

    return torch.cuda.device_count()


def fingerprint(files: Sequence[Path]) -> str:
    """Changes when a model file is replaced."""
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr((GRAPH_VERSION, stamps)).encode()).hexdigest()[:16]


def load(source: Source, device: str, on_convert: Callable[[], None] = lambda: None) -> Network:
    """The first use on a CPU converts the model, which takes some seconds."""
    if device == "cpu":
        return OpenVinoNetwork(openvino_core().read_model(_converted(source, on_convert)), source.batch)
    from tracking.engine.models.gpu import TorchNetwork

    return TorchNetwork(_built(source), device, source.batch, replays=source.size is not None)


def _built(source: Source) -> Any:
    """Building draws random weights, which would make a seeded training differ on a model's first use."""
    import torch

    with torch.random.fork_rng(devices=[]):
        return source.build()


@cache
def openvino() -> ModuleType:
    # Importing OpenVINO reports to its makers, unless its telemetry package can't be imported.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    module: ModuleType = openvino
    return module


def openvino_core() -> Any:
    """Just one. Each sets a stack for signals, and freeing two out of order makes the next signal a crash."""
    with _core_lock:
        return _core()


@cache
def _core() -> Any:
    return openvino().Core()


@cache
def has_bfloat16() -> bool:
    return "BF16" in openvino_core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def _converted(source: Source, on_convert: Callable[[], None]) -> Path:
    size = "x".join(map(str, source.size or ["any"]))
    path = cache_dir() / "networks" / f"{source.graph}-{size}-{fingerprint(source.files)}.xml"
    path.parent.mkdir(parents=True, exist_ok=True)
    parts, seal = (path, path.with_suffix(".bin")), path.with_suffix(".crc")
    with FileLock(path.with_suffix(".lock")):
        complete = all(file.exists() for file in (*parts, seal))
        if not complete or seal.read_bytes() != _checksum(parts):
            if complete:
                logger.warning("%s is damaged, and will be made again.", path)
            on_convert()
            # Not overwritten, since another process may have them mapped.
            for file in (seal, *parts):
                file.unlink(missing_ok=True)
            example = np.zeros((1, *(source.size or (256, 448)), 3), np.uint8)
            with warnings.catch_warnings(action="ignore"):  # tracing warns of every Python branch
                model = openvino().convert_model(_built(source), example_input=example)
            openvino().save_model(model, path, compress_to_fp16=False)
            seal.write_bytes(_checksum(parts))
    return path


def _checksum(files: Sequence[Path]) -> bytes:
    """OpenVINO would run damaged weights without a word."""
    checksum = 0
    for path in files:
        with path.open("rb") as file:
            while block := file.read(2**20):
                checksum = zlib.crc32(block, checksum)
    return b"%08x" % checksum


class OpenVinoNetwork:
    """Runs on the calling thread, which beats sharing a picture among cores.

    OpenVINO uses bfloat16 where the processor has it, and float32 elsewhere.
    """

    _lock = threading.Lock()

    def __init__(self, model: Any, batch: int = 1) -> None:
        self._model, self._batch = model, batch
        self._compiled: dict[tuple[int, ...], Any] = {}
        self._local = threading.local()

    def __call__(self, pictures: Sequence[Image]) -> Floats:
        request, outputs = self._request((self._batch, *pictures[0].shape)), []
        for first in range(0, len(pictures), self._batch):
            batch = pictures[first : first + self._batch]
            filled = np.stack([*batch, *[batch[0]] * (self._batch - len(batch))])
            outputs.append(request.infer(filled)[0][: len(batch)])
        return np.concatenate(outputs)

    def _request(self, shape: tuple[int, ...]) -> Any:
        requests = vars(self._local).setdefault("requests", {})
        if shape not in requests:
            with self._lock:
                if shape not in self._compiled:
                    self._compiled[shape] = self._compile(shape)
                requests[shape] = self._compiled[shape].create_infer_request()
                # Two threads that make OpenVINO's very first inference at once deadlock in its set-up.
                requests[shape].infer(np.zeros(shape, np.uint8))
        return requests[shape]

    def _compile(self, shape: tuple[int, ...]) -> Any:
        model = self._model.clone()
        model.reshape(list(shape))
        settings = {"NUM_STREAMS": cores(), "INFERENCE_NUM_THREADS": cores(), "ENABLE_CPU_PINNING": False}
        return openvino_core().compile_model(model, "CPU", settings)
