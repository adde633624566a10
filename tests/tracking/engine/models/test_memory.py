"""Real networks on the CPU, in which a hook raises PyTorch's own error as a small GPU would."""

from unittest.mock import Mock

import numpy as np
import pytest
import torch

from annotations.errors import UserError
from tracking.engine.models import runtime
from tracking.engine.models.gpu import TorchNetwork
from tracking.engine.models.memory import Batch
from tracking.engine.recognition import augmentations, training
from tracking.engine.recognition.gathering import framed
from tracking.engine.recognition.network import Tunable
from tracking.engine.recognition.training import Trainer
from tracking.engine.settings import Training

REFINE = runtime.Source("mtcnn_refine", [], (24, 24))
PICTURES = list(np.random.default_rng(0).integers(0, 255, (45, 24, 24, 3), np.uint8))


def with_room_for(most, module):
    """The sizes of the batches that the module is given."""
    sizes = []

    def allocate(module, inputs):
        sizes.append(len(inputs[0]))
        if sizes[-1] > most:
            raise torch.OutOfMemoryError("CUDA out of memory.")

    module.register_forward_pre_hook(allocate)
    return sizes


def test_a_network_halves_its_batch_keeps_it_so_and_gives_the_same_result():
    expected = TorchNetwork(REFINE.build(), "cpu")(PICTURES)
    sizes = with_room_for(10, graph := REFINE.build())
    network = TorchNetwork(graph, "cpu")
    assert network(PICTURES) == pytest.approx(expected, abs=1e-5)
    network(PICTURES[:9])
    assert sizes == [32, 16, 8, 8, 8, 8, 8, 8, 8, 1]


def test_no_room_for_one_picture_is_said_plainly():
    with_room_for(0, graph := REFINE.build())
    with pytest.raises(UserError, match="too little free memory"):
        TorchNetwork(graph, "cpu")(PICTURES)


def test_a_gpu_that_others_have_filled_is_said_plainly_and_other_faults_are_not_hidden():
    for cause, error in {"CUDA error: out of memory": UserError, "Sizes differ": RuntimeError}.items():
        with pytest.raises(error):
            Batch(4).fit(Mock(side_effect=torch.AcceleratorError(cause)))


def test_the_parts_of_a_training_step_are_on_the_networks_device_when_their_draws_are_kept(
    toolkit, cast, monkeypatch
):
    pictures, network = framed(toolkit, [cast[0][0], cast[1][0]]), Tunable(toolkit, False, 2)
    # PyTorch's device without storage stands in for a GPU: it refuses the CPU's tensors just the same.
    network.to("meta").device = "meta"
    trainer = Trainer(network, pictures, np.arange(2), pictures, Training(batch_size=2, unlabelled_ratio=1))
    trainer._batch.size = 4
    monkeypatch.setattr(training, "checkpoint", checkpoint := Mock(wraps=training.checkpoint))
    trainer._fixmatch_step(trainer._draw_all())[0].backward()
    assert {call.args[1].device.type for call in checkpoint.call_args_list} == {"meta"}


def test_training_in_smaller_batches_learns_the_same(toolkit, cast, monkeypatch):
    monkeypatch.setattr(runtime, "has_bfloat16", lambda: False)
    pictures = framed(toolkit, [cast[0][0], cast[1][0]])
    settings = Training(batch_size=2, unlabelled_ratio=1, confidence=0, epochs=1, steps=1, first_rate=0.01)

    def train(room):
        torch.manual_seed(0)
        network = Tunable(toolkit, False, 2)
        sizes = with_room_for(room, network.body)
        trainer = Trainer(network, pictures, np.arange(2), pictures, settings)
        [epoch] = trainer.fixmatch(lambda: None)
        assert network.embed(network.frozen(pictures * 4)).shape[0] == 8
        return sizes, epoch.loss, torch.cat([weights.grad.ravel() for weights in network.parameters()])

    # A step that is tried again draws again, so here nothing is left to chance.
    monkeypatch.setattr(augmentations, "labelled", lambda side: ([], [torch.clone, torch.fliplr] * 3))
    monkeypatch.setattr(augmentations, "WEAK", [torch.clone])
    monkeypatch.setattr(augmentations, "STRONG", torch.fliplr)
    (whole, loss, gradients), (halved, same_loss, same_gradients) = train(99), train(4)
    assert (whole[:2], halved[:4]) == ([2, 14], [2, 14, 2, 7])
    assert same_loss == pytest.approx(loss, rel=1e-4)
    assert torch.cosine_similarity(gradients, same_gradients, 0) > 0.9999
