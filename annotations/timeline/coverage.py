"""Which frames of a timeline count, in scores and in exports."""

from dataclasses import dataclass

from annotations.timeline.slots import Slot, length, subtract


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
        return subtract(self.done or [Slot(0, self.frames)], self.unsure)

    @property
    def whole(self) -> bool:
        return length(self.counted) == self.frames
