"""Training with the real networks, for a few steps."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from annotations.errors import UserError
from annotations.folders import cache_dir
from tracking.engine.models.choice import choose_models
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.recognition.gathering import framed
from tracking.engine.recognition.network import Tunable
from tracking.engine.run import track
from tracking.engine.settings import RunSettings, Training

BRIEF = Training(batch_size=4, unlabelled_ratio=1, confidence=0.6, epochs=2, triplet_epochs=1, steps=2)
FACES = RunSettings("faces", stride=2, training=BRIEF)


def with_training(**changes):
    return replace(FACES, training=replace(BRIEF, **changes))


@pytest.mark.parametrize("models", ["auto", "portable"])
@pytest.mark.parametrize("whole", [False, True])
def test_before_training_the_split_network_is_the_embedder(cast, models, whole):
    toolkit = Toolkit(choose_models(models))
    crops = framed(toolkit, [cast[0][0], cast[1][0]])
    cosines = Tunable(toolkit, whole, 2).embedder(crops) @ toolkit.face_embedder()(crops).T
    assert cosines.diagonal().min() > 0.995
    assert cosines[0, 1] < 0.9


def test_training_streams_its_losses_is_seeded_and_is_reused(excerpt, cast, toolkit):
    streamed, again = [], []
    # At the paper's rate and margin, two steps move the faces no further than rounding does.
    settings = with_training(unlabelled_weight=2, second_rate=0.1, margin=4)
    first = track(excerpt, cast, settings, toolkit, on_epoch=streamed.append)
    assert [(epoch.number, epoch.stage) for epoch in streamed] == [(1, 1), (2, 1), (3, 2)]
    assert streamed[1].unlabelled_loss > 0
    # Equation 3.
    assert streamed[1].loss == pytest.approx(streamed[1].labelled_loss + 2 * streamed[1].unlabelled_loss)
    assert streamed[1].labelled_loss < streamed[0].labelled_loss
    assert first.finetune == "top"
    assert first.recognition.guesses.shape == (3, len(first.recognition.frames))
    assert not np.allclose(first.recognition.after.distances, first.recognition.before.distances, atol=0.02)
    assert all(load_file(path) for path in cache_dir().rglob("weights.safetensors"))

    other_stride = track(excerpt, cast, replace(settings, stride=4), toolkit, on_epoch=again.append)
    assert "Training" not in other_stride.timings
    assert again == streamed

    afresh = track(excerpt, cast, settings, toolkit, use_cache=False)
    assert "Training" in afresh.timings
    assert (afresh.recognition.epochs, afresh.slots) == (streamed, first.slots)

    for path in cache_dir().rglob("weights.safetensors"):
        path.write_bytes(path.read_bytes()[:1000])
    assert track(excerpt, cast, settings, toolkit).recognition.epochs == streamed


def test_other_pictures_or_settings_train_again(excerpt, cast, toolkit):
    short = {"epochs": 1, "triplet_epochs": 0, "steps": 1}
    one_each = {who: pictures[:1] for who, pictures in cast.items()}
    runs = [(cast, 0), (cast, 1), (one_each, 1)]
    results = [track(excerpt, who, with_training(**short, seed=seed), toolkit) for who, seed in runs]
    assert len({result.recognition.epochs[0].loss for result in results}) == 3


def test_full_training_moves_the_first_layer_too(excerpt, cast, toolkit):
    brief = with_training(batch_size=2, epochs=1, triplet_epochs=0, steps=1, first_rate=0.01)
    before = set(cache_dir().rglob("weights.safetensors"))
    result = track(excerpt, cast, replace(brief, finetune="full", stride=4), toolkit)
    [path] = set(cache_dir().rglob("weights.safetensors")) - before
    name, untrained = next(Tunable(toolkit, True, 2).named_parameters())
    assert result.finetune == "full"
    assert not torch.equal(load_file(path)[f"2.{name}"], untrained)


def test_training_can_be_cancelled_and_keeps_nothing(excerpt, cast, toolkit):
    def cancel(stage, done):
        if stage == "Training, epoch 1 of 3":
            raise InterruptedError

    before = set(cache_dir().rglob("weights.safetensors"))
    with pytest.raises(InterruptedError):
        track(excerpt, cast, with_training(seed=7), toolkit, cancel)
    assert set(cache_dir().rglob("weights.safetensors")) == before


def test_training_that_diverges_says_so(excerpt, cast, toolkit):
    with pytest.raises(UserError, match="Training diverged"):
        track(excerpt, cast, with_training(first_rate=1e36), toolkit)


def test_one_character_is_found_without_training(excerpt, cast, toolkit):
    result = track(excerpt, {1: cast[1]}, RunSettings("victer", stride=2), toolkit)
    assert (result.finetune, result.recognition.after) == ("off", None)
    assert result.slots[1][0].start == 0
    assert "takes two characters" in result.notes[0]
