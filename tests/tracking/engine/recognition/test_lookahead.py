from contextlib import closing
from itertools import islice
from multiprocessing import active_children

import torch

from tracking.engine.recognition.lookahead import drawn_ahead


def draw():
    yield torch.rand(())
    yield torch.rand(())


def test_draws_depend_on_the_seed_and_not_on_the_cores_and_leave_no_process():
    def drawn(seed, cores):
        torch.manual_seed(seed)
        with closing(drawn_ahead(draw, cores)) as draws:
            return [part.item() for parts in islice(draws, 5) for part in parts]

    before = active_children()
    assert drawn(0, 1) == drawn(0, 2) != drawn(1, 2)
    assert len(set(drawn(0, 2))) == 10
    assert active_children() == before
