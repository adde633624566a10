"""Each feature through each interface, on a short clip, a 4K phone clip and a two-hour film."""

from tests.benchmarks import inputs
from tests.benchmarks.clips import print_table
from tests.benchmarks.tour import tour


def main():
    videos = {"One minute": inputs.one_minute(), "4K phone": inputs.phone_clip(), "Two hours": inputs.film()}
    tours = [tour(file).seconds for file in videos.values()]
    rows = [[*step, *(_rounded(each[step]) for each in tours)] for step in tours[0]]
    print_table("Features, in seconds", ["Interface", "Step", *videos], rows)


def _rounded(seconds):
    return f"{seconds:,.{0 if seconds >= 10 else 1 if seconds >= 1 else 2}f}"
