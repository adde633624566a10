"""The table of a project's videos: how far each has got, and how its last run scores."""

from typing import Any

from tracking.overview.survey import Entry, Source


def describe_video(entry: Entry, reveal: bool) -> dict[str, Any]:
    truth, ranked = entry.truth, entry.ranked
    last = next(iter(entry.runs), None)
    hidden = bool(last and last.truth_origin and entry.blind and not reveal)
    return {
        "id": entry.id,
        "name": entry.name,
        "state": entry.state,
        "duration": entry.duration,
        "marking": _marking(truth),
        "counted_seconds": truth.counted_seconds if truth else 0,
        "runs": sum(bool(each.made) for each in entry.sources),
        "job": entry.job,
        "last_run": {"id": last.made.run, "name": last.name} if last and last.made else None,
        "score": _score(last) if last and last.truth_origin and not hidden else None,
        "score_hidden": hidden,
        "sources": [
            {"timeline": each.timeline, "name": each.name}
            for each in entry.sources
            if each.begun or each.made or each.timeline == entry.chosen
        ],
        "default_basis": ranked[0].timeline if ranked else None,
        "chosen_basis": entry.chosen,
    }


def _marking(truth: Source | None) -> str:
    if not truth or not truth.begun:
        return "none"
    return "finished" if truth.finished else "begun"


def _score(run: Source) -> dict[str, Any]:
    return {
        "iou": run.iou,
        "precision": run.precision,
        "recall": run.recall,
        "truth_origin": run.truth_origin,
    }
