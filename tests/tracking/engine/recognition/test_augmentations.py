import torch

from tracking.engine.recognition import augmentations

NOISE = torch.randint(128, 256, (3, 160, 160), dtype=torch.uint8, generator=torch.Generator().manual_seed(0))


def test_cutout_greys_a_square_of_a_tenth_of_the_side():
    assert (augmentations.cutout(NOISE) == 127).all(0).sum() == 16 * 16
    assert (augmentations.cutout(NOISE[:, :112, :112]) == 127).all(0).sum() == 11 * 11
    assert NOISE.min() == 128


def test_table_a4_has_four_random_augmentations_and_three_that_lose_more_and_more_detail():
    torch.manual_seed(0)
    random, fixed = augmentations.labelled(160)
    assert [torch.equal(change(NOISE), change(NOISE)) for change in random + fixed] == [False] * 4 + [
        True
    ] * 3
    assert all((change(NOISE) == 127).all(0).sum() >= 256 for change in [*random, augmentations.STRONG])
    detail = [picture.float().std().item() for picture in (NOISE, *(change(NOISE) for change in fixed))]
    assert detail == sorted(set(detail), reverse=True)
    assert {change(NOISE).shape for change in random + fixed} == {NOISE.shape}


def test_the_weak_augmentation_only_flips():
    same, flipped = (change(NOISE) for change in augmentations.WEAK)
    assert torch.equal(same, NOISE)
    assert torch.equal(flipped, NOISE.flip(2))
