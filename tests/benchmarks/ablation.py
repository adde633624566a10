"""`context` with one kind of evidence taken away, and the other weights left as they are."""

from dataclasses import replace

from tests.benchmarks.cases import AS_GIVEN, cases
from tests.benchmarks.clips import print_table
from tracking.engine.context.naming.weights import WEIGHTS

NO_CLOTHES = dict.fromkeys(("torso", "figure", "body", "outright_torso", "outright_figure"), 0)
WITHOUT = {
    "nothing": {},
    "everything but faces": {**NO_CLOTHES, "continuity": 0, "neighbours": 0, "name_above": 1e3},
    "clothes and figure": NO_CLOTHES,
    "torso colours": {"torso": 0, "outright_torso": 0},
    "OSNet": {"figure": 0, "outright_figure": 0},
    "DINOv2": {"body": 0},
    "neighbours": {"neighbours": 0},
    "seen-together exclusion": {"together": 0, "left_together": 0},
    "naming leftovers by scene": {"name_above": 1e3},
    "filling gaps and reaching cuts": {"gap": 0, "reach": 0},
}


def main():
    given = [one for one in cases() if one.kind == AS_GIVEN]
    rows = [
        [name, *sum(one.ratios(replace(WEIGHTS, **changes)) for one in given) / len(given)]
        for name, changes in WITHOUT.items()
    ]
    print_table("Ablation of context", ["Without", "IoU", "Precision", "Recall"], rows)
