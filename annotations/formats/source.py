"""The files being read, and what reading them has come across: questions, and things passed over."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

import webencodings

from annotations.errors import UserError
from annotations.formats.document import (
    Appearance,
    Document,
    Lane,
    VideoFacts,
    folded,
    in_order,
    likeness,
    one_line,
    printable,
)
from annotations.formats.spans import Span, snap

_LISTED = "its list of names"


class Question(NamedTuple):
    key: str
    text: str
    choices: dict[str, str]
    """Labels by answer."""
    open_ended: bool = False
    """The choices are only suggestions."""


class AmbiguousError(UserError):
    def __init__(self, file: str, question: Question) -> None:
        self.file, self.question = file, question
        super().__init__(self.asking("Answer"))

    def asking(self, how: str) -> str:
        key, text, choices, open_ended = self.question
        shown = [
            f"{key}={answer}" + ("" if label == answer else f" ({label})")
            for answer, label in choices.items()
        ]
        others = " or another" if open_ended or len(shown) > 10 else ""
        return f"{self.file}: {text} {how} {' or '.join(shown[:10])}{others}."


@dataclass
class Source:
    files: Mapping[str, bytes]
    video: VideoFacts
    answers: Mapping[str, str]
    questions: list[Question] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many of each kind of thing, by a phrase that says what they are and why."""
    found: Counter[str] = field(default_factory=Counter)
    """Segments by lane, before any were merged."""

    @property
    def name(self) -> str:
        return next(iter(self.files))

    @property
    def data(self) -> bytes:
        return self.files[self.name]

    @cached_property
    def text(self) -> str:
        return str(webencodings.decode(self.data, "utf-8")[0])

    @cached_property
    def json(self) -> Any:
        """None if the file neither begins nor is named as JSON."""
        if not (self.text.lstrip().startswith(("{", "[")) or self.name.lower().endswith(".json")):
            return None
        try:
            return json.loads(self.text)
        except (ValueError, RecursionError) as error:
            if self.name.lower().endswith((".csv", ".tsv")):
                return None
            raise UserError(f"{self.name} is not valid JSON: {error}.") from error

    def ask(self, question: Question) -> str:
        if all(each.key != question.key for each in self.questions):
            self.questions.append(question)
        answer = self.answers.get(question.key, "")
        if not (answer in question.choices or (answer and question.open_ended)):
            raise AmbiguousError(self.name, question)
        return answer

    def choose(self, key: str, text: str, choices: dict[str, str]) -> str:
        """Asks only if there is a choice."""
        return self.ask(Question(key, text, choices)) if len(choices) > 1 else next(iter(choices), "")

    def choose_video(self, names: dict[str, str]) -> str:
        """Of the file's videos, by their ids there: the one that is named as ours, else the user's choice."""
        ours = [key for key, name in names.items() if _stems(name) & _stems(self.video.file_name)]
        if len(ours) == 1 and "video" not in self.answers:
            return ours[0]
        return self.choose("video", f"It describes {len(names)} videos. Which one is this?", names)

    def skip(self, what: str, count: int = 1) -> None:
        if count:
            self.skipped[what] += count

    def document(self, spans: Sequence[Span], cast: Iterable[str] = (), unnamed: str = "") -> Document:
        """Lanes for `cast`, even if empty, then for other names as they come.

        Spans with no name go to a lane called `unnamed`, or are refused if there is none.
        """
        names: dict[str, str] = {}
        spelled: dict[str, str] = {}
        alike: dict[str, str] = {}
        lanes: dict[str, list[Appearance]] = {}

        def lane_name(written: str, place: str) -> str:
            if written not in names:
                name = self.checked_name(written or unnamed, place)
                if folded(name) not in spelled:
                    first = alike.setdefault(likeness(name), name)
                    is_same = first != name and place != _LISTED and self._are_one(first, name)
                    spelled[folded(name)] = first if is_same else name
                names[written] = spelled[folded(name)]
                lanes.setdefault(names[written], [])
            return names[written]

        for written in cast:
            lane_name(written, _LISTED)
        for span, (start, end) in zip(spans, snap(self.name, spans, self.video.clock), strict=True):
            name = lane_name(span.character, span.place)
            if start < end:
                lanes[name].append(Appearance(start, end, span.note and printable(span.note)))
            else:
                self.skip("Segments that have no length, or begin as the video ends")
        self.found.update({name: len(found) for name, found in lanes.items()})
        return Document(
            self.video,
            [Lane(name, in_order(own), nameless=name == names.get("")) for name, own in lanes.items()],
        )

    def _are_one(self, first: str, second: str) -> bool:
        """One answer stands for all such pairs."""
        text = f"Are names that differ only by a full stop, such as “{first}” and “{second}”, the same?"
        return self.ask(Question("names", text, {"same": "One character", "different": "Two"})) == "same"

    def number(self, value: Any, place: str) -> float:
        try:
            return float(value)
        except (TypeError, ValueError, OverflowError):
            raise UserError(f"{self.name}, {place}: {json.dumps(value)[:40]} is not a number.") from None

    def checked_name(self, written: str, place: str) -> str:
        name = written.strip() if written.isprintable() else one_line(written)
        if not name:
            raise UserError(f"{self.name}, {place}: the character's name is missing.")
        if "\ufffd" in name:
            raise UserError(
                f"{self.name}, {place}: the name {name[:40]!r} is not in UTF-8. Save the file again as UTF-8."
            )
        return name


def _stems(name: str) -> set[str]:
    """A video may be named by its address, or with no suffix, or with underscores for spaces."""
    path = PurePosixPath(folded(unquote(name)).replace("\\", "/").replace(" ", "_"))
    return {path.name, path.stem} - {""}
