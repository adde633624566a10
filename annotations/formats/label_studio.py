"""Label Studio's timeline labels. Frames count from 1, include their end, and go at the project's rate."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any
from xml.sax.saxutils import quoteattr

from annotations.errors import UserError
from annotations.formats.document import Document
from annotations.formats.own_json import json_bytes
from annotations.formats.safe_xml import parse_xml
from annotations.formats.source import Question, Source
from annotations.formats.spans import Span
from annotations.formats.ticks import frame_rate, in_ticks, is_exact

_DEFAULT_RATE = 24
_CONTROL, _VIDEO = "videoLabels", "video"

Json = dict[str, Any]


def recognises(source: Source) -> bool:
    first = source.json[0] if isinstance(source.json, list) and source.json else source.json
    marks = {"annotations", "annotation", "predictions", "result", "annotation_id"}
    return isinstance(first, dict) and bool(first.keys() & marks) and "images" not in first


def read(source: Source) -> Document:
    tasks = _tasks(source.json)
    chosen = source.choose_video({key: _video_of(task) or f"Task {key}" for key, task in tasks.items()})
    source.skip("Tasks of other videos", len(tasks) - 1)
    task, rate, spans = tasks[chosen], 0.0, list[Span]()
    annotation = _annotation(source, task)
    for number, result in enumerate(annotation["result"], 1):
        place, value = f"region {result.get('id', number)}", result.get("value") or {}
        if result.get("type") == "videorectangle":
            source.skip("Box tracks, which say where something is and are not timeline labels")
        elif value.get("ranges") and value.get("timelinelabels"):
            rate = rate or _rate(source, task)
            spans += _frame_spans(source, place, value, rate)
        elif result.get("type") == "labels" and value.get("labels") and "text" not in value:
            # Labels on a video's sound wave, which are in seconds.
            start, end = source.number(value["start"], place), source.number(value["end"], place)
            spans += (Span(place, start, end, name) for name in value["labels"])
        elif result.get("type") == "timelinelabels":
            source.skip("Timeline regions with no range or no label")
        else:
            source.skip("Results that are not timeline labels")
    document = source.document(spans, (task.get("meta") or {}).get("characters", ()))
    made_by = _maker(annotation)
    return replace(document, from_prediction=made_by is not None, made_by=made_by)


def write(document: Document) -> bytes:
    lanes, clock = document.counted_lanes(), document.video.clock
    slots = [(lane.name, slot) for lane in lanes for slot in lane.slots]
    ranges = [slot for _, slot in slots]
    # Its frames are steady, so a video whose frames aren't may need more of them.
    rates = (frame_rate(clock) * 2**doublings for doublings in count())
    rate = next(rate for rate in rates if rate > 10**6 or (rate >= 1 and is_exact(ranges, clock, rate)))
    results = [
        {
            "id": f"slot{number}",
            "type": "timelinelabels",
            "from_name": _CONTROL,
            "to_name": _VIDEO,
            "value": {"ranges": [{"start": start + 1, "end": end}], "timelinelabels": [name]},
        }
        for number, (name, _), (start, end) in zip(count(1), slots, in_ticks(ranges, clock, rate))
    ]
    labels = "".join(f"<Label value={quoteattr(lane.name)}/>" for lane in lanes)
    config = (
        f'<View><TimelineLabels name="{_CONTROL}" toName="{_VIDEO}">{labels}</TimelineLabels>'
        f'<Video name="{_VIDEO}" value="${_VIDEO}" frameRate="{rate}"/></View>'
    )
    task = {
        "data": {_VIDEO: document.video.file_name, "frameRate": rate},
        "meta": {"label_config": config, "characters": [lane.name for lane in lanes]},
        "annotations": [{"result": results}],
    }
    return json_bytes([task])


def _tasks(content: Any) -> dict[str, Json]:
    """By id, each in the shape of the full JSON export."""
    tasks: dict[str, Json] = {}
    for number, entry in enumerate(content if isinstance(content, list) else [content], 1):
        if "annotation" in entry:  # A webhook's message
            task = entry.get("task", {}) | {
                "annotations": [entry["annotation"]],
                "project": entry.get("project"),
            }
        elif "result" in entry:  # An annotation or a prediction by itself
            task = {"id": entry.get("task") or number, "annotations": [entry]}
        elif "annotation_id" in entry:  # JSON-MIN
            regions = (each for value in entry.values() if isinstance(value, list) for each in value)
            results = [{"value": each} for each in regions if isinstance(each, dict)]
            annotation = {
                "id": entry["annotation_id"],
                "completed_by": entry.get("annotator"),
                "result": results,
            }
            task = {"id": entry.get("id", number), "data": entry, "annotations": [annotation]}
        else:
            task = entry
        key = str(task.get("id", number))
        if key in tasks:
            task = task | {"annotations": tasks[key]["annotations"] + task["annotations"]}
        tasks[key] = task
    return tasks


def _video_of(task: Json) -> str:
    data = task.get("data") or {}
    return str(data.get(_VIDEO) or next((each for each in data.values() if isinstance(each, str)), ""))


def _annotation(source: Source, task: Json) -> Json:
    """People's annotations if there are any, else a model's."""
    annotations = [each for each in task.get("annotations") or () if not each.get("was_cancelled")]
    predictions = [each for each in task.get("predictions") or () if isinstance(each, dict)]
    source.skip("Cancelled annotations", len(task.get("annotations") or ()) - len(annotations))
    candidates = {str(number): each for number, each in enumerate(annotations or predictions, 1)}
    choices = {key: _describe(each, key) for key, each in candidates.items()}
    chosen = source.choose(
        "annotation", "The video was annotated more than once. Which one is meant?", choices
    )
    source.skip("Other annotations and predictions", max(len(annotations) + len(predictions) - 1, 0))
    return candidates.get(chosen, {"result": []})


def _maker(annotation: Json) -> str | None:
    """None if no model had a part. Each region says whether it was taken over from a prediction."""
    origins = {result.get("origin") for result in annotation["result"]}
    if "model_version" in annotation or origins == {"prediction"}:
        return "model"
    began_as_one = annotation.get("parent_prediction") or origins & {"prediction", "prediction-changed"}
    return "corrected" if began_as_one else None


def _describe(annotation: Json, key: str) -> str:
    author = annotation.get("completed_by") or annotation.get("model_version")
    author = author.get("email") if isinstance(author, dict) else author
    return f"Annotation {annotation.get('id', key)}" + (f", by {author}" if author else "")


def _frame_spans(source: Source, place: str, value: Json, rate: float) -> Iterator[Span]:
    for frames in value["ranges"]:
        first, last = source.number(frames["start"], place), source.number(frames["end"], place)
        # The last frame counts, so that 5 to 4 would otherwise pass for an empty range.
        start, end = (first - 1) / rate, (last - (last < first)) / rate
        written = f"frame {first:.10g}", f"frame {last:.10g} at {rate:.5g} fps"
        yield from (Span(place, start, end, name, written=written) for name in value["timelinelabels"])


def _rate(source: Source, task: Json) -> float:
    stated = None if "rate" in source.answers else _stated_rate(source, task)
    if stated is None:
        own = frame_rate(source.video.clock)
        choices = {
            f"{own:.8g}": f"This video's {own:.5g} fps",
            str(_DEFAULT_RATE): f"Label Studio's default, {_DEFAULT_RATE} fps",
        }
        text = "It doesn't say at what rate its frames count. What is frameRate in the labelling config?"
        stated = source.ask(Question("rate", text, choices, open_ended=True))
    try:
        rate = float(str(stated).replace(",", "."))
    except ValueError:
        rate = math.nan
    if not 0 < rate < math.inf:
        raise UserError(f"{source.name}: {stated!r} is not a frame rate, such as 25 or 29.97.")
    # Label Studio takes a number under 1, such as the 0.04 of its older templates, for a frame's length.
    return max(rate, 1 / rate)


def _stated_rate(source: Source, task: Json) -> object:
    data = task.get("data") or {}
    holders = [each for each in (task.get("project"), task.get("meta")) if isinstance(each, dict)]
    config = next((each["label_config"] for each in holders if each.get("label_config")), None)
    if config is None:
        return data.get("frameRate")
    tags = parse_xml(f"The labelling config in {source.name}", config.strip()).iter()
    settings = {
        key.lower(): value for tag in tags if tag.tag.lower() == "video" for key, value in tag.items()
    }
    rate = settings.get("framerate", str(_DEFAULT_RATE))
    return data.get(rate[1:]) if rate.startswith("$") else rate
