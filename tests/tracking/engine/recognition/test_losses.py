from math import cos, log, pi

import pytest
import torch

from tracking.engine.recognition.losses import cosine_decay, labelled_loss, triplet_loss, unlabelled_loss


def logits(*chances):
    return torch.tensor(chances).log().requires_grad_()


def test_equation_1_is_the_mean_cross_entropy_over_pictures_and_augmentations():
    loss = labelled_loss(
        logits([0.5, 0.5], [0.25, 0.75], [0.875, 0.125], [0.5, 0.5]), torch.tensor([0, 0, 1, 1])
    )
    assert loss.item() == pytest.approx((log(2) + log(4) + log(8) + log(2)) / 4)


def test_equation_2_counts_only_confident_faces_but_divides_by_all():
    weak = logits([0.995, 0.005], [0.002, 0.998], [0.98, 0.02], [0.5, 0.5])
    strong = logits([0.5, 0.5], [0.75, 0.25], [0.01, 0.99], [0.01, 0.99])
    loss, share = unlabelled_loss(weak, strong, 0.99)
    assert (loss.item(), share.item()) == pytest.approx(((log(2) + log(4)) / 4, 0.5))
    loss.backward()
    assert weak.grad is None
    assert strong.grad.abs().sum(1).bool().tolist() == [True, True, False, False]


def test_equations_4_and_5_take_every_positive_and_the_hardest_negative():
    east, north, west, south = [1.0, 0], [0, 1.0], [-1.0, 0], [0, -1.0]
    embeddings, labels = torch.tensor([east, east, north, west, south]), torch.tensor([0, 0, 0, 1, 2])
    # Squared distances are 0, 2 or 4. Each east has positives at 0 and 2, north has two at 2,
    # and the hardest negative of all three is at 2. West and south have no positive.
    assert triplet_loss(embeddings, labels, 1).item() == pytest.approx((0 + 1 + 0 + 1 + 1 + 1) / 6)
    assert triplet_loss(embeddings, labels, 3).item() == pytest.approx((1 + 3 + 1 + 3 + 3 + 3) / 6)


def test_a_batch_of_one_person_has_no_triplet_and_teaches_nothing():
    embeddings = torch.eye(3, requires_grad=True)
    loss = triplet_loss(embeddings, torch.zeros(3), 1)
    loss.backward()
    assert loss.item() == embeddings.grad.abs().sum().item() == 0


def test_the_learning_rate_follows_seven_sixteenths_of_a_cosine():
    assert [cosine_decay(step, 700) for step in (0, 400, 700)] == pytest.approx(
        [1, 0.5**0.5, cos(7 * pi / 16)]
    )
