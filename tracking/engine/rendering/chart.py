"""Predicted and true timelines as an SVG picture."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot
from tracking.engine.rendering.palette import paint_of

Lanes = Mapping[int, Sequence[Slot]]

LEFT, WIDTH, RIGHT, LANE, GAP, AXIS = 170, 900, 30, 16, 12, 30
# In a film, a second is an eighth of a pixel.
NARROWEST = 0.5
TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200)


def timeline_svg(predicted: Mapping[str, Lanes], truth: Lanes | None, clock: FrameClock) -> str:
    """`predicted` holds each method's lanes, under the words that label them."""
    kinds = {**predicted, **({} if truth is None else {"true": truth})}
    shapes, y = [], AXIS
    for place, character in enumerate(sorted({who for lanes in kinds.values() for who in lanes})):
        for kind, lanes in kinds.items():
            paint = f'fill="{paint_of(place)}" opacity="{0.55 if kind == "true" else 1}"'
            shapes += [
                f'<text x="8" y="{y + 12}">Character {character}, {kind}</text>',
                f'<rect x="{LEFT}" y="{y}" width="{WIDTH}" height="{LANE}" fill="#f4f4f4"/>',
                f'<path d="{"".join(_bar(slot, y, clock) for slot in lanes.get(character, ()))}" {paint}/>',
            ]
            y += LANE + 2
        y += GAP
    size = f'width="{LEFT + WIDTH + RIGHT}" height="{y + 24}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
            f'<rect {size} fill="white"/>',
            *_grid(clock.duration, y),
            *shapes,
            "</svg>\n",
        ]
    )


def _bar(slot: Slot, y: int, clock: FrameClock) -> str:
    start, end = (LEFT + WIDTH * clock.time_of(edge) / clock.duration for edge in slot)
    return f"M{start:.2f} {y}v{LANE}H{max(end, start + NARROWEST):.2f}V{y}z"


def _grid(duration: float, bottom: int) -> Iterator[str]:
    """With the times at both ends, since a large cast is taller than a screen."""
    step = next((step for step in TICK_SECONDS if duration / step <= 10), TICK_SECONDS[-1])
    for second in range(0, int(duration) + 1, step):
        x = LEFT + WIDTH * second / duration
        yield f'<path d="M{x:.2f} {AXIS - 8}V{bottom - 2}" stroke="#ccc"/>'
        for y in (AXIS - 12, bottom + 12):
            yield f'<text x="{x:.2f}" y="{y}" text-anchor="middle">{timedelta(seconds=second)}</text>'
