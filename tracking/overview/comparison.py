"""Methods and settings against videos, as in Table 2 of the ViCTer paper."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from annotations.comparing import Origin
from tracking.overview.setups import Setup
from tracking.overview.survey import Entry, Source

MEASURES = ("iou", "precision", "recall")


def compare_setups(entries: list[Entry], measure: str, reveal: bool) -> dict[str, Any]:
    """Each cell is the newest run of its setup. Videos marked blind are only counted, until `reveal`."""
    cells: dict[Setup, dict[int, Source]] = defaultdict(dict)
    videos: list[dict[str, Any]] = []
    hidden = 0
    for entry in entries:
        scored = [run for run in entry.runs if run.truth_origin]
        if scored and entry.blind and not reveal:
            hidden += 1
        elif scored and (truth := entry.truth):
            videos.append({"video": entry.id, "name": entry.name, "finished": truth.finished})
            for run in scored:
                assert run.made
                cells[run.made.setup].setdefault(entry.id, run)
    rows = {
        setup: [_cell(cells[setup].get(video["video"]), measure) for video in videos]
        for setup in sorted(cells, key=lambda setup: (setup.stride or 0, setup[1:]))
    }
    common = [all(column) for column in zip(*rows.values(), strict=True)]
    return {
        "videos": videos,
        "hidden": hidden,
        "rows": [
            {
                **setup._asdict(),
                "cells": row,
                "mean": _mean([cell for cell in row if cell]),
                "common_mean": _mean(
                    [cell for cell, in_all in zip(row, common, strict=True) if cell and in_all]
                ),
            }
            for setup, row in rows.items()
        ],
    }


def _cell(run: Source | None, measure: str) -> dict[str, Any] | None:
    if not run or not run.made or (value := getattr(run, measure)) is None:
        return None
    return {"run": run.made.run, "value": value, "independent": run.truth_origin == Origin.BLIND}


def _mean(cells: list[dict[str, Any]]) -> dict[str, Any] | None:
    if not cells:
        return None
    independent = all(cell["independent"] for cell in cells)
    return {"value": fmean(cell["value"] for cell in cells), "videos": len(cells), "independent": independent}
