"""Fits the naming weights to the cases, once on every source and once without each, to score it held out."""

import multiprocessing
from collections import Counter
from dataclasses import asdict

import numpy as np
from threadpoolctl import threadpool_limits

from tests.benchmarks.cases import AS_GIVEN, UNLABELLED, cases, means_by_kind
from tests.benchmarks.clips import clips, print_per_clip, print_table
from tracking.engine.context.naming.weights import START, Weights

ROUNDS, TRIES, KEPT = 24, 40, 10
PRECISION_WORTH, STRAYING_COST = 0.5, 0.0003
KIND_WORTH = {AS_GIVEN: 3, UNLABELLED: 1.5, f"portable, {AS_GIVEN}": 1.5, "sample film": 1}


def weights_at(steps):
    guess = Weights(**{name: value for name, (value, _) in START.items()})
    return Weights(**{name: round(value, 2) for name, value in asdict(guess.moved(steps)).items()})


def merit(steps, without):
    used, weights = [one for one in cases() if one.source != without], weights_at(steps)
    counts = Counter(one.kind for one in used)
    worth = [
        KIND_WORTH.get(one.kind, 0.25 if "portable" in one.kind else 0.7) / counts[one.kind] for one in used
    ]
    iou, precision, _ = np.average([one.ratios(weights) for one in used], 0, worth)
    return iou + PRECISION_WORTH * precision - STRAYING_COST * steps @ steps


def fit(pool, without=None):
    """An evolution strategy. It moves to the mean of the best tries, which favours broad optima."""
    random, steps = np.random.default_rng(0), np.zeros(len(START))
    for spread in np.linspace(0.75, 0.4, ROUNDS):
        noise = random.normal(0, spread, (TRIES // 2, len(START)))
        tries = steps + np.vstack([noise, -noise])
        merits = pool.starmap(merit, [(one, without) for one in tries])
        steps = tries[np.argsort(merits)[-KEPT:]].mean(0)
    return weights_at(steps)


def main():
    cases()
    with threadpool_limits(1), multiprocessing.get_context("fork").Pool() as pool:
        print_table("Weights fitted on every source", ["Weight", "Value"], asdict(fit(pool)).items())
        folds = {source: fit(pool, source) for source in dict.fromkeys(clip.source for clip in clips())}
    figures = [
        one.ratios(folds[one.source]) if one.source in folds else np.full(3, np.nan) for one in cases()
    ]
    given = [row for one, row in zip(cases(), figures, strict=True) if one.kind == AS_GIVEN]
    print_per_clip("context, with each clip's source held out", given)
    rows = [[kind, *row] for kind, row in means_by_kind(figures).items() if not np.isnan(row).any()]
    print_table("Harder cases, held out", ["Case", "IoU", "Precision", "Recall"], rows)
