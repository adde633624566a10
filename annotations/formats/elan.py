"""ELAN's .eaf: a tier for each character, in whole milliseconds."""

import mimetypes
from datetime import UTC, datetime
from xml.etree import ElementTree

from pympi import Elan

from annotations.formats.document import Document, printable
from annotations.formats.safe_xml import parse_xml
from annotations.formats.source import Source
from annotations.formats.spans import Span
from annotations.formats.ticks import in_ticks

_EMPTY_TIER = "default"


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith("<") and "ANNOTATION_DOCUMENT" in source.text[:5000]


def read(source: Source) -> Document:
    """Not with pympi, whose parser expands entities."""
    root = parse_xml(source.name, source.text.lstrip())
    # ELAN's clock starts this far into the first media file.
    media = root.find("HEADER/MEDIA_DESCRIPTOR")
    origin = 0 if media is None else int(media.get("TIME_ORIGIN", 0))
    times = {
        slot.get("TIME_SLOT_ID"): (int(value) + origin) / 1000
        for slot in root.iter("TIME_SLOT")
        if (value := slot.get("TIME_VALUE"))
    }
    cast, spans = [], []
    for tier in root.iter("TIER"):
        name = tier.attrib["TIER_ID"]
        if tier.get("PARENT_REF"):
            source.skip("Child tiers, which describe another tier's segments")
            continue
        if len(tier) or name != _EMPTY_TIER:
            cast.append(name)
        for each in tier.iter("ALIGNABLE_ANNOTATION"):
            start, end = times.get(each.get("TIME_SLOT_REF1")), times.get(each.get("TIME_SLOT_REF2"))
            if start is None or end is None:
                source.skip("Segments that are not aligned to a time")
                continue
            value = each.findtext("ANNOTATION_VALUE", "")
            place = f"annotation {each.get('ANNOTATION_ID')} of {name}"
            spans.append(Span(place, start, end, name, "" if value == name else value))
    return source.document(spans, cast)


def write(document: Document) -> bytes:
    eaf, video = Elan.Eaf(author="ViCTer"), document.video
    eaf.remove_tier(_EMPTY_TIER)
    # pympi's own date breaks the schema where a time zone has half hours.
    eaf.adocument["DATE"] = datetime.now(UTC).isoformat(timespec="seconds")
    # Not escaped: ELAN takes these addresses as paths.
    beside = f"./{video.file_name}"
    eaf.add_linked_file(f"file:///{video.file_name}", beside, mimetypes.guess_type(beside)[0] or "video/*")
    for lane in document.counted_lanes():
        name = printable(lane.name)
        eaf.add_tier(name, part=name)
        for each, (start, end) in zip(
            lane.appearances, in_ticks(lane.appearances, video.clock, 1000), strict=True
        ):
            eaf.add_annotation(name, start, end, printable(each.note) or name)
    eaf.properties = [("lastUsedAnnotationId", eaf.maxaid)]
    text: str = ElementTree.tostring(Elan.to_adocument(eaf, pretty=False), "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'.encode()
