"""How much wrong time each answer removes, with answers simulated from the ground truth."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from annotations.timeline import metrics
from annotations.timeline.slots import Slot, intersect, length, subtract
from tests.benchmarks.cases import only
from tests.benchmarks.clips import clips, print_table
from tests.benchmarks.joined_films import PEOPLE, film
from tracking.engine.context.naming.weights import START, WEIGHTS
from tracking.engine.context.naming.window import split
from tracking.engine.context.review.review import Review
from tracking.engine.types import Answer, Pin

RATES = (0, 1, 2, 3, 6)  # answers a minute
SHUFFLES, UNFITTED = 5, 3


def wrong_seconds(truth, result, clock):
    scores = metrics.score(truth, result.lanes()).characters.values()
    frames = sum(one.true_frames + one.predicted_frames - 2 * one.shared_frames for one in scores)
    return frames * clock.duration / clock.frames


def true_answer(truth, question):
    who, frames, _ = question
    return Answer(who, frames, 2 * length(intersect(truth[who], [frames])) > length([frames]))


def answer_all(clip, review, choose):
    """Wrong seconds and IoU at each rate. Questions are chosen again after every answer."""
    answers, figures, clock = [], [], clip.video.clock
    counts = [round(rate * clock.duration / 60) for rate in RATES]
    while len(answers) <= counts[-1]:
        result = review.result(answers)
        figures.append(
            (wrong_seconds(clip.truth, result, clock), metrics.score(clip.truth, result.lanes()).iou)
        )
        answers.append(true_answer(clip.truth, choose(review.questions(answers, result))))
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


def newcomers():
    """Each character in turn has no picture, and their second-best face in their first clip is named."""
    analysis, references, truth = film(700, PEOPLE)
    tracks, seen = Review(analysis, list(truth), references, WEIGHTS).result().tracks, analysis.sightings
    figures = []
    for who, slots in truth.items():
        own = np.unique(tracks.track[tracks.character == who])
        span = next(span for span in split(analysis) if own[0] < span.stop)
        own = own[own < span.stop]
        row = analysis.bounds[own[analysis.tracks["quality"][own].argsort()[-2:][0]]]
        others = only(references, references.owners != who)
        others = replace(others, owners=others.owners - (others.owners > who))
        review = Review(analysis, [each for each in truth if each != who], others, WEIGHTS)
        found = (
            review.result([Pin(who, int(seen["frame"][row]), tuple(seen["body"][row]))]).lanes().get(who, [])
        )
        near = [Slot(analysis.first[span.start], analysis.last[span].max() + 1)]
        figures.append(
            [
                [
                    analysis.clock.seconds_in(keep(part, near))
                    for part in (slots, intersect(slots, found), subtract(found, slots))
                ]
                for keep in (intersect, subtract)
            ]
        )
    return [
        [label, *row]
        for label, row in zip(
            ("Its window", "The others"), np.sum(figures, 0).round().astype(int), strict=True
        )
    ]


def main():
    with threadpool_limits(1):
        compare("Answers, with the shipped weights", [WEIGHTS], SHUFFLES)
        random = np.random.default_rng(1)
        moved = [WEIGHTS.moved(random.normal(0, 1, len(START))) for _ in range(UNFITTED)]
        compare("Answers, with weights moved off the fit at random", moved, 2)
        header = ["Where", "Seconds on screen", "Found", "Extra"]
        print_table("Naming one box of someone who has no picture", header, newcomers())
