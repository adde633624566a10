"""What edits did to a timeline, as plain records."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

Record: TypeAlias = dict[str, Any]
# Records with an id under "slots" and "stretches", and frame numbers under "cuts".
# Numbers under "answers", which a stored edit has only if it gave or withdrew any.
Contents: TypeAlias = dict[str, list[Any]]

PARTS = ("slots", "stretches", "cuts", "answers")


class Change(NamedTuple):
    before: Contents
    after: Contents


def net_change(changes: Iterable[Change]) -> Change:
    """The one change that does what these did, in order."""
    first: dict[tuple[str, Any], Any] = {}
    last: dict[tuple[str, Any], Any] = {}
    for change in changes:
        before, after = map(_keyed, change)
        for key in before.keys() | after.keys():
            first.setdefault(key, before.get(key))
            last[key] = after.get(key)
    changed = [key for key in first if first[key] != last[key]]

    def side(items: dict[tuple[str, Any], Any]) -> Contents:
        return {part: [items[key] for key in changed if key[0] == part and items[key]] for part in PARTS}

    return Change(side(first), side(last))


def _keyed(contents: Contents) -> dict[tuple[str, Any], Any]:
    return {
        (part, item["id"] if isinstance(item, dict) else item): item
        for part, items in contents.items()
        for item in items
    }


def changed_edges(change: Change) -> set[int]:
    """The edges that came or went or, if only a note or tag changed, those of its slots."""
    before, after = (
        {(None, "cut", cut) for cut in side["cuts"]}
        | {
            (span.get("character", span.get("state")), edge, span[edge])
            for span in side["slots"] + side["stretches"]
            for edge in ("start", "end")
        }
        for side in change
    )
    return {frame for _, _, frame in before ^ after or after}


def without_overlaps(slots: Iterable[Record]) -> list[Record]:
    """Where a character's slots overlap, the first takes in the others, with their notes and tags."""
    kept: list[Record] = []
    for slot in sorted(slots, key=lambda each: (each["character"], each["start"])):
        last = kept[-1] if kept else None
        if last and last["character"] == slot["character"] and slot["start"] < last["end"]:
            kept[-1] = last | {
                "end": max(last["end"], slot["end"]),
                "note": "; ".join(dict.fromkeys(filter(None, (last["note"], slot["note"])))),
                "tags": list(dict.fromkeys(last["tags"] + slot["tags"])),
            }
        else:
            kept.append(slot)
    return kept
