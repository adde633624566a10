"""Times that were read from a file, checked against the video and snapped to its frames."""

from collections.abc import Sequence
from typing import NamedTuple

from annotations.errors import UserError
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot

# An end that was rounded up to a whole second still belongs to this video.
_SECONDS_PAST_THE_END = 1.0


class Span(NamedTuple):
    place: str
    """Where it stands in its file, such as "row 4"."""
    start: float
    end: float
    character: str = ""
    note: str = ""
    written: tuple[str, str] | None = None
    """The start and end as the file has them, if that is not seconds."""


def snap(file: str, spans: Sequence[Span], clock: FrameClock) -> list[Slot]:
    """A slot for each span, which is empty if the span is. Raises UserError with the place at fault."""
    latest = clock.duration + _SECONDS_PAST_THE_END
    for span in spans:
        if not 0 <= span.start <= span.end <= latest:
            raise UserError(f"{file}, {span.place}: {_fault(span, clock)}.")
    starts = clock.nearest_edges([span.start for span in spans]).tolist()
    ends = clock.nearest_edges([span.end for span in spans]).tolist()
    slots = list(map(Slot, starts, ends))
    for index, (span, slot) in enumerate(zip(spans, slots, strict=True)):
        if slot.start == slot.end and span.start < min(span.end, clock.duration):
            # Shorter than a frame, but still an appearance.
            frame = clock.frame_at((span.start + span.end) / 2)
            slots[index] = Slot(frame, frame + 1)
    return slots


def _fault(span: Span, clock: FrameClock) -> str:
    start, end = span.written or (f"{span.start:.10g} s", f"{span.end:.10g} s")
    if span.start < 0:
        return f"the start, {start}, is before the video begins"
    if span.end < span.start:
        return f"the end, {end}, is before the start, {start}"
    if span.end > clock.duration:
        return f"{end} is past the end of the video, at {clock.duration:.2f} s"
    return f"{start} to {end} is not a stretch of time"
