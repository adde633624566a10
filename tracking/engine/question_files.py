"""`questions.json`, and the same list with answers added."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from annotations.errors import UserError
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot
from tracking.engine.types import Answer, Question

PAST_THE_END = 1.0  # seconds by which a typed time may overshoot


def as_entries(questions: Sequence[Question], clock: FrameClock) -> list[dict[str, float]]:
    return [
        {"character": character, "start": round(clock.time_of(start), 4), "end": round(clock.time_of(end), 4)}
        for character, (start, end), _ in questions
    ]


def read_answers(path: Path, clock: FrameClock, cast: Collection[int]) -> list[Answer]:
    """Entries without `present` are questions that were not answered."""
    try:
        entries = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid JSON: {error}.") from error
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UserError(f'{path} should be a list like that in questions.json, with "present" added.')
    return [
        _answer(entry, f"{path}, entry {number}", clock, cast)
        for number, entry in enumerate(entries, 1)
        if entry.get("present") is not None
    ]


def _answer(entry: dict[str, object], where: str, clock: FrameClock, cast: Collection[int]) -> Answer:
    character = next((who for who in cast if entry.get("character") in (who, str(who))), None)
    start, end, present = entry.get("start"), entry.get("end"), entry["present"]
    if character is None:
        raise UserError(f"{where}: no character with pictures has the id {entry.get('character')!r}.")
    if not isinstance(present, bool):
        raise UserError(f'{where}: "present" must be true or false.')
    if not isinstance(start, int | float) or not isinstance(end, int | float):
        raise UserError(f'{where}: "start" and "end" must be numbers of seconds.')
    if not 0 <= start < end <= clock.duration + PAST_THE_END:
        raise UserError(f"{where}: {start} to {end} s is not a stretch of this {clock.duration:.1f} s video.")
    first = min(clock.nearest_edge(start), clock.frames - 1)
    return Answer(character, Slot(first, max(clock.nearest_edge(end), first + 1)), present)
