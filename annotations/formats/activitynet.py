"""ActivityNet's JSON, with the characters as its classes."""

from annotations.formats.document import Document
from annotations.formats.own_json import json_bytes
from annotations.formats.ticks import in_seconds


def write(document: Document) -> bytes:
    lanes, video = document.counted_lanes(), document.video
    root = {"nodeId": 0, "nodeName": "Root", "parentId": None, "parentName": None}
    classes = [
        {"nodeId": number, "nodeName": lane.name, "parentId": 0, "parentName": "Root"}
        for number, lane in enumerate(lanes, 1)
    ]
    entry = {
        "duration": video.clock.duration,
        # The subset that ActivityNet's own scorer reads by default.
        "subset": "validation",
        "resolution": f"{video.width}x{video.height}",
        "url": "",
        "annotations": [
            {"segment": times, "label": lane.name}
            for lane in lanes
            for times in in_seconds(lane.slots, video.clock)
        ],
    }
    return json_bytes(
        {"version": "VERSION 1.3", "taxonomy": [root, *classes], "database": {video.stem: entry}}
    )
