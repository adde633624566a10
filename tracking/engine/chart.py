"""Predicted and true timelines as an SVG picture."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot

Lanes = Mapping[int, Sequence[Slot]]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#b8a900")
LEFT, WIDTH, RIGHT, LANE, GAP = 160, 900, 30, 16, 12
TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200)


def timeline_svg(predicted: Mapping[str, Lanes], truth: Lanes | None, clock: FrameClock) -> str:
    """`predicted` holds each method's lanes, under the words that label them."""
    scale = WIDTH / clock.duration
    kinds = {**predicted, **({} if truth is None else {"true": truth})}
    shapes, y = [], GAP
    for place, character in enumerate(sorted({who for lanes in kinds.values() for who in lanes})):
        for kind, lanes in kinds.items():
            shapes.append(f'<text x="8" y="{y + 12}">Character {character}, {kind}</text>')
            shapes.append(f'<rect x="{LEFT}" y="{y}" width="{WIDTH}" height="{LANE}" fill="#f0f0f0"/>')
            paint = f'fill="{COLOURS[place % len(COLOURS)]}" opacity="{0.55 if kind == "true" else 1}"'
            for slot in lanes.get(character, ()):
                start, end = clock.time_of(slot.start) * scale, clock.time_of(slot.end) * scale
                place_and_size = f'x="{LEFT + start:.2f}" y="{y}" width="{end - start:.2f}" height="{LANE}"'
                shapes.append(f"<rect {place_and_size} {paint}/>")
            y += LANE + 2
        y += GAP
    step = next((step for step in TICK_SECONDS if clock.duration / step <= 10), TICK_SECONDS[-1])
    for second in range(0, int(clock.duration) + 1, step):
        x = LEFT + second * scale
        shapes.append(f'<path d="M{x:.2f} {y - 8}v6" stroke="#666"/>')
        shapes.append(
            f'<text x="{x:.2f}" y="{y + 12}" text-anchor="middle">{timedelta(seconds=second)}</text>'
        )
    size = f'width="{LEFT + WIDTH + RIGHT}" height="{y + 24}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">',
            f'<rect {size} fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
