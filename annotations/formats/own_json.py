"""Our own format, which loses nothing. `timeline.schema.json` describes it."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from annotations.errors import UserError
from annotations.formats.document import Appearance, Document, Lane, in_order, printable
from annotations.formats.source import Source
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge

SCHEMA = json.loads(files(__package__).joinpath("timeline.schema.json").read_bytes())
MARK, VERSION = (SCHEMA["properties"][key]["const"] for key in ("format", "version"))


def recognises(source: Source) -> bool:
    return isinstance(source.json, dict) and source.json.get("format") == MARK


def read(source: Source) -> Document:
    content, frames = source.json, source.video.clock.frames
    _validate(source.name, content)
    if content["video"]["frames"] != frames:
        raise UserError(
            f"{source.name} is of a video with {content['video']['frames']} frames, "
            f"but {source.video.name} has {frames}."
        )

    def checked(place: str, start: float, end: float) -> Slot:
        if not 0 <= start < end <= frames:
            raise UserError(
                f"{source.name}, {place}: {start} to {end} is not a range of the {frames} frames."
            )
        return Slot(int(start), int(end))

    lanes = []
    for index, character in enumerate(content["characters"], 1):
        name = source.checked_name(character["name"], f"character {index}")
        appearances = [
            Appearance(
                *checked(f"slot {number} of {name}", slot["start"], slot["end"]),
                printable(slot["note"]) if "note" in slot else "",
                tuple(map(printable, slot.get("tags", ()))),
                slot.get("confidence"),
                slot.get("evidence"),
            )
            for number, slot in enumerate(character["slots"], 1)
        ]
        lanes.append(Lane(name, in_order(appearances), colour=character.get("colour")))
    done, unsure = (
        merge(checked(part, *pair) for pair in content.get(part, ())) for part in ("done", "unsure")
    )
    cuts = sorted({checked("cuts", cut, cut + 1).start for cut in content.get("cuts", ())})
    return Document(
        source.video,
        lanes,
        Coverage(frames, done, unsure) if content.keys() & {"done", "unsure"} else None,
        cuts if "cuts" in content else None,
        kind=content.get("kind"),
        from_prediction=content.get("from_prediction", False),
        made_by=content.get("made_by", "model" if content.get("kind") == "prediction" else None),
    )


def write(document: Document) -> bytes:
    video, coverage = document.video, document.coverage
    content = {
        "format": MARK,
        "version": VERSION,
        "video": {
            "name": video.name,
            "frames": video.clock.frames,
            "duration": video.clock.duration,
            "width": video.width,
            "height": video.height,
        },
        "kind": document.kind,
        "from_prediction": document.from_prediction,
        "made_by": document.made_by,
        "done": coverage and coverage.done,
        "unsure": coverage and coverage.unsure,
        "cuts": document.cuts,
        "characters": [
            _stated({"name": lane.name, "colour": lane.colour, "slots": list(map(_slot, lane.appearances))})
            for lane in document.lanes
        ],
    }
    return json_bytes(_stated(content))


def json_bytes(content: object) -> bytes:
    return (json.dumps(content, ensure_ascii=False) + "\n").encode()


def _slot(each: Appearance) -> dict[str, Any]:
    return _stated(each._asdict() | {"note": each.note or None, "tags": each.tags or None})


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _validate(name: str, content: dict[str, Any]) -> None:
    # Slow to load, and every other JSON format passes through this module.
    import jsonschema

    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise UserError(f"{name} is in version {content['version']} of the format. Update ViCTer to read it.")
    characters = [each | {"slots": _one_of_each_shape(each["slots"])} for each in content["characters"]]
    faults = jsonschema.Draft202012Validator(SCHEMA).iter_errors(content | {"characters": characters})
    if fault := next(faults, None):
        place = " > ".join(part for part in fault.absolute_path if isinstance(part, str)) or "top level"
        raise UserError(f"{name}, {place}: {fault.message[-200:]}.")


def _one_of_each_shape(slots: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """The schema says only what types a slot holds, and checking every slot of a film takes many seconds."""

    def shape(slot: dict[str, Any]) -> tuple[object, ...]:
        return *slot, *map(type, slot.values()), *map(type, slot.get("tags", ()))

    return list({shape(slot): slot for slot in slots}.values())
