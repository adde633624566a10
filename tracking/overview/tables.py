"""The project's figures as rows for a spreadsheet. Each row says what it rests on; unknown is empty."""

from collections.abc import Iterator, Sequence
from typing import Any

from annotations.comparing import Origin
from tracking.overview.comparison import MEASURES
from tracking.overview.scope import Scope
from tracking.overview.screen_time import ScreenTime, listed
from tracking.overview.search import Found

Rows = Iterator[Sequence[object]]


def _rounded(value: float | None, decimals: int = 3) -> float | None:
    return None if value is None else round(value, decimals)


def video_rows(videos: list[dict[str, Any]]) -> Rows:
    yield (
        *("video", "state", "seconds", "ground_truth", "counted_seconds", "runs", "last_run"),
        *(*MEASURES, "independent", "figures_rest_on"),
    )
    for video in videos:
        score, names = video["score"], {each["timeline"]: each["name"] for each in video["sources"]}
        yield (
            *(video["name"], video["state"], _rounded(video["duration"]), video["marking"]),
            *(
                _rounded(video["counted_seconds"]),
                video["runs"],
                video["last_run"] and video["last_run"]["name"],
            ),
            *(score and _rounded(score[measure], 4) for measure in MEASURES),
            score and ("yes" if score["truth_origin"] == Origin.BLIND else "no"),
            names.get(video["chosen_basis"] or video["default_basis"]),
        )


def comparison_rows(comparison: dict[str, Any], measure: str) -> Rows:
    """In per cent, as in the paper."""
    names = [video["name"] for video in comparison["videos"]]
    yield (
        *("measure", "stride", "method", "settings", "models", *names),
        *("mean", "videos", "common_mean", "not_independent", "unfinished_ground_truth"),
    )
    unfinished = "; ".join(video["name"] for video in comparison["videos"] if not video["finished"])
    for row in comparison["rows"]:
        cells = zip(names, row["cells"], strict=True)
        figures = [
            cell and round(100 * cell["value"], 2)
            for cell in (*row["cells"], row["mean"], row["common_mean"])
        ]
        yield (
            *(measure, row["stride"], row["method"], row["settings"], row["models"], *figures[:-1]),
            *(row["mean"]["videos"] if row["mean"] else 0, figures[-1]),
            "; ".join(name for name, cell in cells if cell and not cell["independent"]),
            unfinished,
        )


def screen_time_rows(scope: Scope, time: ScreenTime) -> Rows:
    yield "video", "rests_on", "counted_seconds", *(character["name"] for character in time.characters)
    for (entry, source), seconds in zip(scope.bases.values(), listed(time.seconds), strict=True):
        yield entry.name, source.name, _rounded(source.counted_seconds), *seconds


def together_rows(scope: Scope, time: ScreenTime) -> Rows:
    names, statement = [character["name"] for character in time.characters], scope.statement
    yield "seconds", *names, "rests_on"
    for name, seconds in zip(names, listed(time.together), strict=True):
        yield name, *seconds, statement


def search_rows(scope: Scope, found: Found) -> Rows:
    yield "video", "start", "end", "start_frame", "end_frame", "rests_on"
    names = {video: (entry.name, source.name) for video, (entry, source) in scope.bases.items()}
    for each in found.results():
        video, basis = names[each["video"]]
        yield video, each["start_seconds"], each["end_seconds"], each["start"], each["end"], basis
