"""How a character is shown in a drawn video."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.ft2font import FT2Font
from PIL import Image, ImageDraw, ImageFont

from tracking.engine.rendering.palette import ink_on, paint_of

LONGEST_NAME = 28

_USUAL_FONT = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))


class Label(NamedTuple):
    name: str
    colour: int
    """An index into the palette, which repeats."""

    @property
    def paint(self) -> str:
        return paint_of(self.colour)

    def tag(self, height: int, lit: bool = True) -> Image.Image:
        """The name on its colour or, if not `lit`, in grey on black."""
        text = self.name if len(self.name) <= LONGEST_NAME else self.name[: LONGEST_NAME - 1] + "…"
        font, margin = ImageFont.truetype(_font_for(text), height * 0.72), height // 4
        tag = Image.new(
            "RGB", (round(font.getlength(text)) + 2 * margin, height), self.paint if lit else "black"
        )
        ink = ink_on(self.paint) if lit else "#9ba3b4"
        ImageDraw.Draw(tag).text((margin, height / 2), text, ink, font, "lm")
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
