"""The timeline under a drawn video."""

from bisect import bisect_right
from collections.abc import Mapping

from PIL import Image, ImageDraw

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import length, merge
from tracking.engine.rendering.chart import Lanes
from tracking.engine.rendering.labels import Label

MOST_LANES = 12
_GAP = 2


class Band:
    """A lane for each of the most seen characters, whose name lights up while they are on screen."""

    def __init__(
        self, lanes: Lanes, labels: Mapping[int, Label], clock: FrameClock, width: int, lane_height: int
    ) -> None:
        shown = sorted(sorted(labels, key=lambda who: -length(lanes.get(who, ())))[:MOST_LANES])
        self._clock, self._step = clock, lane_height + _GAP
        self._edges = [[edge for slot in merge(lanes.get(who, ())) for edge in slot] for who in shown]
        names = min(max((labels[who].tag(lane_height).width for who in shown), default=0), width // 3)
        self._left, self._span = names + 2 * _GAP, width - names - 4 * _GAP
        self._lit = [_widened(labels[who].tag(lane_height), names) for who in shown]

        height = len(shown) * self._step + _GAP
        self.height = height + height % 2
        self._still = Image.new("RGB", (width, self.height))
        pen = ImageDraw.Draw(self._still)
        for row, (who, edges) in enumerate(zip(shown, self._edges, strict=True)):
            top, bottom = row * self._step + _GAP, (row + 1) * self._step - 1
            self._still.paste(_widened(labels[who].tag(lane_height, lit=False), names), (0, top))
            pen.rectangle((self._x(0), top, self._x(clock.frames), bottom), "#232730")
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                pen.rectangle((self._x(start), top, self._x(end), bottom), labels[who].paint)

    def at(self, frame: int) -> Image.Image:
        band = self._still.copy()
        for row, edges in enumerate(self._edges):
            if bisect_right(edges, frame) % 2:
                band.paste(self._lit[row], (0, row * self._step + _GAP))
        ImageDraw.Draw(band).line((self._x(frame), 0, self._x(frame), self.height), "white", 2)
        return band

    def _x(self, edge: int) -> int:
        return self._left + round(max(self._span, 0) * self._clock.time_of(edge) / self._clock.duration)


def _widened(tag: Image.Image, width: int) -> Image.Image:
    wide = Image.new("RGB", (width, tag.height), tag.getpixel((0, 0)))
    wide.paste(tag)
    return wide
