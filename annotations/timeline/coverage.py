"""Which frames of a timeline count, in scores and in exports."""

from dataclasses import dataclass

from annotations.timeline.slots import Slot, intersect, length


@dataclass(frozen=True)
class Coverage:
    """`done` and `unsure` are merged."""

    frames: int
    done: list[Slot]
    unsure: list[Slot]

    @property
    def provisional(self) -> bool:
        """Nothing is marked done yet, so the whole video stands in."""
        return not self.done

    @property
    def counted(self) -> list[Slot]:
        edges = [0, *(edge for slot in self.unsure for edge in slot), self.frames]
        sure = map(Slot, edges[::2], edges[1::2])
        return intersect(self.done or [Slot(0, self.frames)], sure)

    @property
    def whole(self) -> bool:
        return length(self.counted) == self.frames
