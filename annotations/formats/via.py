"""A VIA 3 project: segments in seconds, named by the value of one of their attributes."""

from typing import Any

from annotations.formats.document import Document
from annotations.formats.own_json import json_bytes
from annotations.formats.source import Source
from annotations.formats.spans import Span
from annotations.formats.ticks import in_seconds

_CHECKBOXES, _DROPDOWN = 2, 4
_VIDEO_FILE, _LOCAL_FILE = 4, 1


def recognises(source: Source) -> bool:
    return isinstance(source.json, dict) and source.json.keys() >= {"metadata", "attribute", "file"}


def read(source: Source) -> Document:
    project = source.json
    videos = {
        key: project["file"][str(view["fid_list"][0])]["fname"] for key, view in project["view"].items()
    }
    chosen = source.choose_video(videos)
    segments = {}
    for key, entry in project["metadata"].items():
        if str(entry["vid"]) != chosen:
            source.skip("Annotations of other videos")
        elif len(entry["z"]) < 2:
            source.skip("Shapes on a still frame, which are not segments")
        else:
            segments[key] = entry

    used = {key for entry in segments.values() for key, value in entry["av"].items() if value != ""}
    titles = {key: each["aname"] for key, each in project["attribute"].items() if key in used}
    naming = source.choose("attribute", "Which attribute holds the characters' names?", titles)
    attribute = project["attribute"].get(naming, {})
    spans = []
    for key, entry in segments.items():
        names = _names(attribute, str(entry["av"].get(naming, "")))
        source.skip("Segments with no name", not names)
        place = f"segment {key}"
        start, end = source.number(entry["z"][0], place), source.number(entry["z"][-1], place)
        spans += [Span(place, start, end, name) for name in names]
    # In a project of several videos, an option that is unused here may be someone from another.
    lists = [each for each in project["attribute"].values() if each["aname"] == "Character"]
    listed = (attribute or (lists[0] if lists else {})).get("options", {}) if len(videos) == 1 else {}
    return source.document(spans, listed.values())


def write(document: Document) -> bytes:
    lanes, video = document.counted_lanes(), document.video
    segments = [
        {"vid": "1", "flg": 0, "z": times, "xy": [], "av": {"1": str(option)}}
        for option, lane in enumerate(lanes)
        for times in in_seconds(lane.slots, video.clock)
    ]
    attribute = {
        "aname": "Character",
        "anchor_id": "FILE1_Z2_XY0",
        "type": _DROPDOWN,
        "desc": "Who is on screen",
        "options": {str(option): lane.name for option, lane in enumerate(lanes)},
        "default_option_id": "",
    }
    file = {"fid": "1", "fname": video.file_name, "type": _VIDEO_FILE, "loc": _LOCAL_FILE, "src": ""}
    project = {
        "pid": "__VIA_PROJECT_ID__",
        "rev": "__VIA_PROJECT_REV_ID__",
        "rev_timestamp": "__VIA_PROJECT_REV_TIMESTAMP__",
        "pname": video.stem,
        "creator": "ViCTer",
        "created": 0,
        "data_format_version": "3.1.1",
        "vid_list": ["1"],
    }
    return json_bytes(
        {
            "project": project,
            "config": {
                "file": {"loc_prefix": dict.fromkeys("1234", "")},
                "ui": {"file_content_align": "center"},
            },
            "attribute": {"1": attribute},
            "file": {"1": file},
            "view": {"1": {"fid_list": ["1"]}},
            "metadata": {f"1_{number:08}": segment for number, segment in enumerate(segments)},
        }
    )


def _names(attribute: dict[str, Any], value: str) -> list[str]:
    """A value is free text, an option's id, or the ids of the ticked options."""
    options = attribute.get("options") or {}
    parts = value.split(",") if attribute.get("type") == _CHECKBOXES else [value]
    return [options.get(part, part) for part in parts if part.strip()]
