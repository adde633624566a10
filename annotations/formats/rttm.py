"""RTTM: a line for each slot, with its onset and duration. Spaces part the fields, so names hold none."""

import re
from urllib.parse import unquote

from annotations.errors import UserError
from annotations.formats.document import Document
from annotations.formats.source import Source
from annotations.formats.spans import Span
from annotations.formats.ticks import decimal, in_seconds
from annotations.formats.times import parse_time

_ABSENT = "<NA>"
_MARK = re.compile(r"^[ \t]*(?:SPEAKER|SPKR-INFO)[ \t]+\S+[ \t]+\S+[ \t]+\S+[ \t]+\S+[ \t]+\S", re.M)


def recognises(source: Source) -> bool:
    is_table = source.name.lower().endswith((".csv", ".tsv"))
    return source.name.lower().endswith(".rttm") or (not is_table and bool(_MARK.search(source.text[:5000])))


def read(source: Source) -> Document:
    turns = {}
    for number, line in enumerate(source.text.splitlines(), 1):
        fields = line.split()
        if fields and fields[0].upper() == "SPEAKER":
            if not 8 <= len(fields) <= 10:
                raise UserError(
                    f"{source.name}, line {number}: it has {len(fields)} fields, not RTTM's 10. "
                    "A name can't hold a space."
                )
            turns[number] = fields
        elif fields and not line.lstrip().startswith((";", "#")):
            source.skip("Lines of another type than SPEAKER")
    chosen = source.choose_video({fields[1]: fields[1] for fields in turns.values()})
    spans = []
    for number, (_, video, _, onset, duration, _, _, name, *rest) in turns.items():
        if video != chosen:
            source.skip("Lines of other videos")
            continue
        start, length = parse_time(onset), parse_time(duration)
        if start is None or length is None:
            raise UserError(
                f"{source.name}, line {number}: {onset} {duration} is not an onset and a duration."
            )
        if rest and rest[0] != _ABSENT and parse_time(rest[0].rstrip("*")) is None:
            raise UserError(f"{source.name}, line {number}: a name can't hold a space: {name} {rest[0]}.")
        spans.append(
            Span(f"line {number}", start, start + length, "" if name == _ABSENT else _from_field(name))
        )
    return source.document(spans)


def write(document: Document) -> bytes:
    video, lines = _as_field(document.video.stem), []
    for lane in document.counted_lanes():
        name = _as_field(lane.name)
        lines += [
            f"SPEAKER {video} 1 {decimal(start)} {decimal(end - start)} <NA> <NA> {name} <NA> <NA>\n"
            for start, end in in_seconds(lane.slots, document.video.clock)
        ]
    return "".join(lines).encode()


def _as_field(name: str) -> str:
    """Spaces become underscores, as is the custom. What would then be misread is escaped as in an address."""
    escaped = re.sub(
        r"[_%]|[^\S ]|^<(?=NA>$)", lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), name
    )
    return escaped.replace(" ", "_")


def _from_field(field: str) -> str:
    return unquote(field.replace("_", " "))
