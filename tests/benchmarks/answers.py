"""How much wrong time each answer removes, with answers simulated from the ground truth."""

import math
import time

import numpy as np
from threadpoolctl import threadpool_limits

from annotations.timeline import metrics
from annotations.timeline.slots import intersect, length
from tests.benchmarks.cases import joined
from tests.benchmarks.clips import clips, print_table
from tracking.engine.context.naming.weights import START, WEIGHTS
from tracking.engine.context.review.review import Review
from tracking.engine.types import Answer

RATES = (0, 1, 2, 3, 6)  # answers a minute
SHUFFLES, UNFITTED = 5, 3


def answer_all(clip, review, choose):
    """Wrong seconds and IoU at each rate. Questions are chosen again after every answer."""
    answers, figures, clock = [], [], clip.video.clock
    counts = [round(rate * clock.duration / 60) for rate in RATES]
    while len(answers) <= counts[-1]:
        result = review.result(answers)
        score = metrics.score(clip.truth, result.lanes())
        wrong = sum(
            one.true_frames + one.predicted_frames - 2 * one.shared_frames
            for one in score.characters.values()
        )
        figures.append((wrong * clock.duration / clock.frames, score.iou))
        who, frames, _ = choose(review.questions(answers, result))
        answers.append(
            Answer(who, frames, 2 * length(intersect(clip.truth[who], [frames])) > length([frames]))
        )
    return [figures[count] for count in counts]


def compare(title, all_weights, shuffles):
    random, ordered, shuffled = np.random.default_rng(0), [], []
    for clip in clips():
        for weights in all_weights:
            review = Review(clip.analysis, list(clip.cast), clip.references, weights)
            ordered.append(answer_all(clip, review, lambda asked: asked[0]))
            for _ in range(shuffles):
                shuffled.append(answer_all(clip, review, lambda asked: asked[random.integers(len(asked))]))
    columns = [RATES]
    for wrong, iou in (np.mean(figures, 0).T for figures in (ordered, shuffled)):
        columns += [iou, 1 - wrong / wrong[0]]
    header = ["Answers a minute", "IoU", "Wrong time removed", "IoU, random order", "Removed, random order"]
    print_table(title, header, zip(*columns, strict=True))


def time_answers(seconds):
    analyses = [clip.analysis for clip in clips()] * math.ceil(seconds / 600)
    count = np.searchsorted(np.cumsum([one.clock.duration for one in analyses]), seconds) + 1
    film, cast = joined(analyses[:count]), clips()[0]
    started, answers, effects, asking = time.perf_counter(), [], [], []
    review = Review(film, list(cast.cast), cast.references, WEIGHTS)
    result = review.result()
    asked, opening = review.questions([], result), time.perf_counter() - started
    for _ in range(10):
        who, frames, _ = asked[0]
        # The answer that goes against the result is the slow one.
        answers.append(Answer(who, frames, not intersect(result.lanes()[who], [frames])))
        started = time.perf_counter()
        result = review.result(answers)
        effects.append(time.perf_counter() - started)
        asked = review.questions(answers, result)
        asking.append(time.perf_counter() - started - effects[-1])
    return [round(film.clock.duration), opening, np.median(effects), max(effects), np.median(asking)]


def main():
    with threadpool_limits(1):
        compare("Answers, with the shipped weights", [WEIGHTS], SHUFFLES)
        random = np.random.default_rng(1)
        moved = [WEIGHTS.moved(random.normal(0, 1, len(START))) for _ in range(UNFITTED)]
        compare("Answers, with weights moved off the fit at random", moved, 2)
        header = ["Seconds of video", "First questions", "An answer's effect", "Slowest", "Next questions"]
        print_table("Seconds in the engine", header, map(time_answers, (300, 7200)))
