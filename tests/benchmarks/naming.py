"""What `victer track` does after the analysis of a two-hour film. Run it on an idle machine."""

import tempfile
import time
import tracemalloc
from pathlib import Path

from threadpoolctl import threadpool_limits

from tests.benchmarks.answers import true_answer
from tests.benchmarks.clips import print_table
from tests.benchmarks.joined_films import film
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.context.review.review import Review

SECONDS, CASTS, ANSWERS = 7200, (5, 30), 50


def track(footage, cache, answers=(), asks=True):
    """The questions, and the seconds taken by naming and by choosing them."""
    started = time.perf_counter()
    review = Review(footage.analysis, list(footage.truth), footage.references, WEIGHTS, cache=cache)
    result, named = review.result(answers), time.perf_counter()
    return review.questions(answers, result) if asks else [], named - started, time.perf_counter() - named


def peak_megabytes(footage):
    tracemalloc.start()
    track(footage, None, asks=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return round(peak / 1e6)


def measure(characters):
    footage = film(SECONDS, characters)
    with tempfile.TemporaryDirectory() as folder:
        asked, naming, asking = track(footage, Path(folder))
        answers = [true_answer(footage.truth, question) for question in asked[:ANSWERS]]
        first, again = (sum(track(footage, Path(folder), answers)[1:]) for _ in range(2))
    return [characters, naming, asking, first, again, peak_megabytes(footage)]


def main():
    header = ["Characters", "Naming", "Questions", f"{ANSWERS} new answers", "The same again", "Naming, MB"]
    with threadpool_limits(1):
        print_table("Seconds after the analysis of two hours", header, map(measure, CASTS))
