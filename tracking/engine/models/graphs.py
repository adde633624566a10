"""The PyTorch networks, each wrapped to take a batch of uint8 RGB pictures (N x H x W x 3).

Imported only to convert a model or to run it on a GPU: these imports take seconds.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import PIL.Image
import torch
from torch import Tensor, nn

from annotations.errors import UserError
from annotations.folders import cache_dir

IMAGENET_MEAN, IMAGENET_SPREAD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)


class Graph(nn.Module):
    """Normalises the pictures, runs `network`, and lets `read` pick from its output."""

    mean: Tensor
    spread: Tensor

    def __init__(
        self,
        network: nn.Module,
        read: Callable[[Any], Tensor] = lambda output: output,
        mean: Sequence[float] = IMAGENET_MEAN,
        spread: Sequence[float] = IMAGENET_SPREAD,
    ) -> None:
        super().__init__()
        self.network, self.read = network, read
        self.register_buffer("mean", torch.tensor(mean).view(1, -1, 1, 1))
        self.register_buffer("spread", torch.tensor(spread).view(1, -1, 1, 1))
        self.eval().requires_grad_(False)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.read(self.network((pictures.permute(0, 3, 1, 2).float() - self.mean) / self.spread))


def facenet(weights: Path) -> Graph:
    from facenet_pytorch import InceptionResnetV1

    return Graph(_load(InceptionResnetV1(), weights, without="logits."), mean=[127.5], spread=[128.0])


def facenet_trunk(weights: Path) -> Graph:
    graph = facenet(weights)
    layers = list(graph.network.children())
    graph.network = nn.Sequential(*layers[: layers.index(graph.network.get_submodule("block8"))])
    return graph


def facenet_top(weights: Path) -> nn.Module:
    """The last Inception block and the embedding layer."""
    layer = dict(facenet(weights).network.named_children())
    pooling = (layer["avgpool_1a"], layer["dropout"], nn.Flatten())
    return nn.Sequential(layer["block8"], *pooling, layer["last_linear"], layer["last_bn"])


def mtcnn_propose() -> Graph:
    return _mtcnn("PNet", lambda output: _score_first(output).permute(0, 2, 3, 1))


def mtcnn_refine() -> Graph:
    return _mtcnn("RNet", _score_first)


def mtcnn_output() -> Graph:
    return _mtcnn("ONet", _score_first)


def _mtcnn(stage: str, read: Callable[[Any], Tensor]) -> Graph:
    import facenet_pytorch

    return Graph(getattr(facenet_pytorch, stage)(), read, mean=[127.5], spread=[128.0])


def _score_first(output: Sequence[Tensor]) -> Tensor:
    return torch.cat([output[-1][:, 1:], *output[:-1]], 1)


def osnet(weights: Path) -> Graph:
    from boxmot.reid.backbones.families.osnet import osnet_x0_25

    network = osnet_x0_25(num_classes=1, pretrained=False)
    del network.classifier
    return Graph(_load(network, weights, without="classifier."))


def dinov2(config: Path, weights: Path) -> Graph:
    from transformers import Dinov2Model

    return Graph(_pretrained(Dinov2Model, config, weights), lambda output: output.last_hidden_state)


def dinov2_trunk(config: Path, weights: Path) -> Graph:
    """The class token after the last attention, from where on no other token bears on it."""
    network: Any = dinov2(config, weights).network
    network.encoder.layer[-1].mlp, network.layernorm = _Nothing(), nn.Identity()
    return Graph(network, lambda output: output.last_hidden_state[:, 0])


def dinov2_top(config: Path, weights: Path) -> nn.Module:
    """The last block's feed-forward layers."""
    network: Any = dinov2(config, weights).network
    last = network.encoder.layer[-1]
    return nn.Sequential(_Residual(last.norm2, last.mlp, last.layer_scale2), network.layernorm)


class _Nothing(nn.Module):
    def forward(self, inputs: Tensor) -> Tensor:
        return inputs * 0


class _Residual(nn.Sequential):
    def forward(self, inputs: Tensor) -> Tensor:
        branch: Tensor = super().forward(inputs)  # type: ignore[no-untyped-call]
        return inputs + branch


def detr(config: Path, weights: Path) -> Graph:
    """Gives N x candidates x 5: centre, size (as shares of the picture) and the person score."""
    from transformers import DetrForObjectDetection

    network = _pretrained(DetrForObjectDetection, config, weights)
    person = network.config.label2id["person"]
    return Graph(
        network,
        lambda output: torch.cat([output.pred_boxes, output.logits.softmax(-1)[..., person, None]], -1),
    )


def yolo(weights: Path) -> Graph:
    """Gives N x candidates x 5: centre, size (in pixels) and the person score."""
    settings = cache_dir() / "ultralytics"
    settings.mkdir(parents=True, exist_ok=True)
    # Left alone, Ultralytics sends analytics, installs packages, prints, and takes away threads.
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", ULTRALYTICS_SAFE_LOAD="1", YOLO_VERBOSE="0")
    os.environ.update(YOLO_CONFIG_DIR=str(settings))
    os.environ.setdefault("OMP_NUM_THREADS", str(torch.get_num_threads()))
    open_picture = PIL.Image.open
    from ultralytics.nn.modules import Detect, Pose, v10Detect
    from ultralytics.nn.tasks import load_checkpoint

    PIL.Image.open = open_picture  # it swaps this too, for one that fails oddly on a damaged picture
    network, _ = load_checkpoint(weights)  # type: ignore[no-untyped-call]
    head = network.model[-1]
    # The others give their boxes in another form, or need pictures padded further.
    if type(head) not in (Detect, v10Detect, Pose) or network.stride.max() > 32:
        raise UserError(f"{weights.name}: not a YOLO detector, or one of the P6 kind.")
    person = next((index for index, name in network.names.items() if name.lower() == "person"), None)
    if person is None:
        raise UserError(f"{weights.name}: this model has no class named 'person'.")
    if head.cv2 is None:
        # Saved fused, it has only its one-to-one head, whose output Ultralytics would put in another form.
        head.cv2, head.cv3, head.one2one_cv2 = head.one2one_cv2, head.one2one_cv3, None
    head.end2end, head.dynamic = False, True
    return Graph(
        network.fuse(verbose=False),
        lambda output: torch.cat([output[0][:, :4], output[0][:, 4 + person, None]], 1).transpose(1, 2),
        mean=[0.0],
        spread=[255.0],
    )


def _load(network: nn.Module, weights: Path, without: str) -> nn.Module:
    state = torch.load(weights, map_location="cpu", weights_only=True)
    network.load_state_dict({key: value for key, value in state.items() if not key.startswith(without)})
    return network


def _pretrained(kind: Any, config: Path, weights: Path) -> Any:
    from transformers.utils import logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return kind.from_pretrained(
        weights.parent, config=kind.config_class.from_json_file(config), local_files_only=True
    )
