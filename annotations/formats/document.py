"""A timeline as every format reads and writes it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from annotations.timeline.clock import FrameClock
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge

MAKERS = ("person", "model", "corrected", "unstated")

# What XML, a spreadsheet, a database or UTF-8 can't hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class VideoFacts(NamedTuple):
    name: str
    clock: FrameClock
    width: int
    height: int

    @property
    def file_name(self) -> str:
        """The name on one line, and without folders."""
        return one_line(self.name).replace("/", "_").replace("\\", "_") or "video"

    @property
    def stem(self) -> str:
        return PurePosixPath(self.file_name).stem or "video"


class Appearance(NamedTuple):
    """A slot, with what was said about it."""

    start: int
    end: int
    note: str = ""
    tags: Sequence[str] = ()
    confidence: float | None = None
    evidence: str | None = None


@dataclass(frozen=True)
class Lane:
    """One character. Their appearances are sorted, and may touch but never overlap."""

    name: str
    appearances: Sequence[Appearance]
    number: int | None = None
    """Their id in a CFIV folder, and in `Document.boxes`."""
    nameless: bool = False
    """The file gave no name, so `name` was made up."""
    colour: int | None = None

    @property
    def slots(self) -> list[Slot]:
        return merge(Slot(each.start, each.end) for each in self.appearances)


class Boxes(Protocol):
    """Rows in order of track, then frame. Boxes are shares of the picture, or NaN."""

    @property
    def track(self) -> NDArray[np.int64]: ...
    @property
    def frame(self) -> NDArray[np.int64]: ...
    @property
    def character(self) -> NDArray[np.int64]: ...
    @property
    def face(self) -> NDArray[np.float32]: ...
    @property
    def body(self) -> NDArray[np.float32]: ...


@dataclass(frozen=True)
class Document:
    """None stands for what the file, or the server, doesn't say."""

    video: VideoFacts
    lanes: Sequence[Lane]
    coverage: Coverage | None = None
    cuts: Sequence[int] | None = None
    boxes: Boxes | None = None
    kind: str | None = None
    from_prediction: bool = False
    """It is a run's result, or began as one."""
    made_by: str | None = None
    """One of MAKERS."""

    @property
    def stated_maker(self) -> str | None:
        return None if self.made_by == "unstated" else self.made_by

    def counted_lanes(self) -> Sequence[Lane]:
        """Without what is unsure or not done."""
        if self.coverage is None or self.coverage.whole:
            return self.lanes
        counted = self.coverage.counted
        return [replace(lane, appearances=_within(lane.appearances, counted)) for lane in self.lanes]


def _within(appearances: Iterable[Appearance], counted: Sequence[Slot]) -> list[Appearance]:
    ends, parts = [slot.end for slot in counted], []
    for each in appearances:
        index = bisect_right(ends, each.start)
        while index < len(counted) and counted[index].start < each.end:
            start, end = counted[index]
            parts.append(each._replace(start=max(start, each.start), end=min(end, each.end)))
            index += 1
    return parts


def in_order(appearances: Iterable[Appearance]) -> list[Appearance]:
    """Sorted. Where they overlap, the first takes in the others, with their notes and tags."""
    groups: list[list[Appearance]] = []
    ends: list[int] = []
    for each in sorted(appearances, key=lambda each: each.start):
        if ends and each.start < ends[-1]:
            groups[-1].append(each)
            ends[-1] = max(ends[-1], each.end)
        else:
            groups.append([each])
            ends.append(each.end)
    return [
        group[0]
        if len(group) == 1
        else group[0]._replace(
            end=end,
            note="; ".join(dict.fromkeys(each.note for each in group if each.note)),
            tags=tuple(dict.fromkeys(tag for each in group for tag in each.tags)),
        )
        for group, end in zip(groups, ends, strict=True)
    ]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def folded(name: str) -> str:
    """Names that differ only in letter case, spacing, or how their letters are encoded are the same name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def likeness(name: str) -> str:
    """The same for names that are probably one, but may not be."""
    return folded(name).rstrip(".")
