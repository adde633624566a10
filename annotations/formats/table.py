"""The one list of file formats, for the browser, the API and `victer convert`.

A format's module has `write(document)`, which gives a file's bytes, or several files by their paths. If
the format is also read, it has `recognises(source)` and `read(source)`. Modules load on first use.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Format(NamedTuple):
    name: str
    label: str
    about: str
    suffix: str
    """Of a download. Several files come as a zip."""
    module_name: str
    reads: bool = False
    is_cut: bool = False
    """It lays one character's scenes end to end."""
    needs_boxes: bool = False
    needs_cuts: bool = False

    @property
    def module(self) -> ModuleType:
        return import_module(f"annotations.formats.{self.module_name}")


FORMATS = {
    each.name: each
    for each in (
        Format("cfiv", "CFIV", "A table for each character", ".zip", "cfiv_timeline", reads=True),
        Format("csv", "CSV", "Character, start and end", ".csv", "named_table", reads=True),
        Format("xlsx", "Excel", "Character, start and end", ".xlsx", "workbook", reads=True),
        Format("json", "ViCTer JSON", "Everything, with notes and tags", ".json", "own_json", reads=True),
        Format("eaf", "ELAN", "A tier for each character", ".eaf", "elan", reads=True),
        Format("labelstudio", "Label Studio", "Timeline labels", ".json", "label_studio", reads=True),
        Format("via3", "VIA 3", "Temporal segments", ".json", "via", reads=True),
        Format("webvtt", "WebVTT", "Names as captions", ".vtt", "captions", reads=True),
        Format("rttm", "RTTM", "For diarisation scorers", ".rttm", "rttm", reads=True),
        Format("activitynet", "ActivityNet", "For action localisation code", ".json", "activitynet"),
        Format("mot", "MOTChallenge", "Named boxes on every frame", ".zip", "mot", needs_boxes=True),
        Format("shots", "Shot list", "The cuts, as CSV", ".csv", "shot_list", needs_cuts=True),
        Format("otio", "OpenTimelineIO", "A character's scenes as a cut", ".otio", "otio", is_cut=True),
        Format("edl", "EDL", "The same cut, as CMX 3600", ".edl", "edl", is_cut=True),
    )
}
# A suffix means the first format that has it.
BY_SUFFIX = {each.suffix: each for each in reversed(FORMATS.values())}
