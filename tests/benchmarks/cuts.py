"""Detected cuts against each clip's `cuts.txt`, to within a frame."""

import numpy as np

from tests.benchmarks.clips import clips, print_table


def main():
    rows = []
    for clip in clips():
        matches = abs(np.loadtxt(clip.folder / "cuts.txt", int)[:, None] - clip.analysis.cuts) <= 1
        rows.append(
            [clip.folder.name, len(matches), int((~matches.any(1)).sum()), int((~matches.any(0)).sum())]
        )
    total = np.sum([row[1:] for row in rows], 0).tolist()
    print_table("Cuts", ["Clip", "True", "Missed", "Extra"], [*rows, ["**all**", *total]])
