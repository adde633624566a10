"""The page's colours for characters, in its order."""

_COLOURS = (
    "#e69f00 #56b4e9 #009e73 #cc79a7 #f0e442 #0072b2 #d55e00 #999999 "
    "#990066 #445500 #00eebb #5533cc #776666 #aa55dd #ccccff #bb3344 "
    "#88bb77 #8888ff #8811aa #ffbb99 #ff66cc #88dd55 #bb4499 #888844 "
    "#ccaabb #664488 #115566 #ee88ff #995500 #4477ff #117744 #ee6666"
)
PALETTE = tuple(_COLOURS.split())


def paint_of(colour: int) -> str:
    return PALETTE[colour % len(PALETTE)]


def ink_on(paint: str) -> str:
    """Black or white, whichever has the greater contrast by WCAG's measure."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(paint[1:]))
    return "black" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "white"
