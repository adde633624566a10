"""WebVTT: a cue for each slot, whose voice is the character."""

import html
import json
import re
from contextlib import suppress

import webvtt

from annotations.errors import UserError
from annotations.formats.document import Document, one_line
from annotations.formats.source import Source
from annotations.formats.spans import Span
from annotations.formats.ticks import in_ticks

NO_VOICE = "No voice"
# A comment that keeps the cast's order, and those who never appear.
_CAST = re.compile(r"^NOTE Cast: (\[.*\])\s*$", re.M)
_VOICE = re.compile(r"<v(?:\.[^\s.>]+)*\s+([^<>\s][^<>]*)>")
_TAG = re.compile(r"<[^<>]*>")


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith("WEBVTT")


def read(source: Source) -> Document:
    cues = webvtt.from_string(source.text.lstrip()).captions
    _check_none_is_lost(source, len(cues))
    spans = []
    for number, cue in enumerate(cues, 1):
        start, end = (time.in_milliseconds() / 1000 for time in (cue.start_time, cue.end_time))
        text = cue.raw_text
        said = html.unescape(_TAG.sub("", text)).strip()
        for name in dict.fromkeys(map(html.unescape, _VOICE.findall(text))) or [""]:
            spans.append(Span(f"cue {number}", start, end, name, "" if said == name else said))
    cast = []
    if listed := _CAST.search(source.text):
        with suppress(ValueError):
            cast = json.loads(html.unescape(listed[1]))
    return source.document(spans, cast, NO_VOICE)


def write(document: Document) -> bytes:
    lanes = document.counted_lanes()
    cues = [
        (start, end, f"<v {_escaped(lane.name)}>{_escaped(one_line(each.note) or lane.name)}")
        for lane in lanes
        for each, (start, end) in zip(
            lane.appearances, in_ticks(lane.appearances, document.video.clock, 1000), strict=True
        )
    ]
    cast = _escaped(json.dumps([lane.name for lane in lanes], ensure_ascii=False))
    blocks = (f"{_time(start)} --> {_time(end)}\n{text}" for start, end, text in sorted(cues))
    return ("\n\n".join(["WEBVTT", f"NOTE Cast: {cast}", *blocks]) + "\n").encode()


def _check_none_is_lost(source: Source, cues: int) -> None:
    """The parser passes over a cue whose times it can't read, as a player does."""
    if source.text.count("-->") == cues:
        return
    for number, line in enumerate(source.text.splitlines(), 1):
        timed = "-->" in line and re.match(r"\s*[-\d]", line)
        if timed and not webvtt.from_string(f"WEBVTT\n\n{line}\nText").captions:
            raise UserError(
                f"{source.name}, line {number}: {line[:60]!r} is not as in 00:01:02.500 --> 00:01:04.000."
            )


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _time(milliseconds: int) -> str:
    minutes, milliseconds = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
