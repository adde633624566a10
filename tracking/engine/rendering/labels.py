"""How a character is shown in a drawn video."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.ft2font import FT2Font
from PIL import Image, ImageDraw, ImageFont

# The page's palette, in its order.
_COLOURS = (
    "#e69f00 #56b4e9 #009e73 #cc79a7 #f0e442 #0072b2 #d55e00 #999999 "
    "#990066 #445500 #00eebb #5533cc #776666 #aa55dd #ccccff #bb3344 "
    "#88bb77 #8888ff #8811aa #ffbb99 #ff66cc #88dd55 #bb4499 #888844 "
    "#ccaabb #664488 #115566 #ee88ff #995500 #4477ff #117744 #ee6666"
)
PALETTE = tuple(_COLOURS.split())
LONGEST_NAME = 28

_DARK_BLUE = PALETTE[5]
_USUAL_FONT = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))


class Label(NamedTuple):
    name: str
    colour: int
    """An index into the palette, which repeats."""

    @property
    def paint(self) -> str:
        return PALETTE[self.colour % len(PALETTE)]

    def tag(self, height: int, lit: bool = True) -> Image.Image:
        """The name on its colour or, if not `lit`, in grey on black."""
        text = self.name if len(self.name) <= LONGEST_NAME else self.name[: LONGEST_NAME - 1] + "…"
        font, margin = ImageFont.truetype(_font_for(text), height * 0.72), height // 4
        tag = Image.new(
            "RGB", (round(font.getlength(text)) + 2 * margin, height), self.paint if lit else "black"
        )
        ink = "white" if self.paint == _DARK_BLUE else "black"
        ImageDraw.Draw(tag).text((margin, height / 2), text, ink if lit else "#9ba3b4", font, "lm")
        return tag


@cache
def _font_for(text: str) -> str:
    """The usual font has no Chinese, Japanese or Korean, for which the system may have one."""
    fonts = chain([_USUAL_FONT], _system_fonts())
    return next((font for font in fonts if _has_letters(font, text)), _USUAL_FONT)


def _system_fonts() -> Iterable[str]:
    from matplotlib.font_manager import fontManager

    yield from (
        font.fname
        for font in fontManager.ttflist
        if font.style == "normal" and "LastResort" not in font.fname
    )


def _has_letters(font: str, text: str) -> bool:
    face = FT2Font(font)
    return all(face.get_char_index(ord(letter)) for letter in text if letter.isalpha())
