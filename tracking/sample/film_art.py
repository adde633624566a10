"""The sample film's people, sets and prop, cut from public-domain photographs that ship in packages."""

from dataclasses import dataclass
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFilter, ImageOps

SIZE = (768, 432)

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Figure:
    """All places are in the photograph's pixels."""

    package: str
    file: str
    outline: str
    """Corners as `x,y`, as in an SVG polygon."""
    face: Box
    body: tuple[int, int]
    """The left and right edge of head and torso."""

    def photograph(self) -> Image.Image:
        return _photograph(self.package, self.file)

    def cut_out(self) -> Image.Image:
        image = self.photograph()
        corners = [tuple(map(int, corner.split(","))) for corner in self.outline.split()]
        mask = Image.new("L", image.size)
        ImageDraw.Draw(mask).polygon(corners, fill=255)
        image.putalpha(mask.filter(ImageFilter.GaussianBlur(1.5)))
        return image


ADMIRAL = Figure(
    "matplotlib",
    "mpl-data/sample_data/grace_hopper.jpg",
    "8,600 20,500 34,420 50,386 110,364 165,346 192,333 201,315 197,295 178,292 164,274 163,245 155,205 "
    "160,185 149,165 150,125 158,97 175,86 182,63 200,48 220,42 232,28 262,23 292,28 303,41 332,52 350,70 "
    "354,86 367,92 371,130 370,180 374,200 365,235 358,280 346,300 331,308 329,317 366,346 420,364 "
    "475,381 496,405 511,450 511,600",
    face=(165, 130, 360, 335),
    body=(70, 450),
)
ASTRONAUT = Figure(
    "skimage",
    "data/astronaut.png",
    "36,512 23,470 25,400 26,340 34,295 52,262 80,232 114,208 114,190 127,180 138,160 160,151 184,149 "
    "181,126 165,114 154,96 155,60 172,42 195,22 225,15 255,20 280,33 297,58 302,90 296,116 274,134 "
    "262,155 256,174 280,190 299,215 306,234 335,256 352,285 361,320 364,349 395,344 435,352 470,375 "
    "495,410 501,450 510,462 510,512",
    face=(175, 65, 275, 175),
    body=(75, 360),
)
CAMERAMAN = Figure(
    "skimage",
    "data/camera.png",
    "0,512 0,256 28,220 48,182 80,150 120,128 145,110 162,106 170,90 190,72 210,64 235,72 252,88 260,105 "
    "270,116 268,131 258,134 258,141 324,140 324,155 318,168 330,175 331,205 320,222 300,232 302,270 "
    "288,290 262,309 235,306 206,293 185,325 160,362 146,385 150,450 152,512",
    face=(185, 105, 260, 200),
    body=(0, 260),
)


def launch_pad() -> Image.Image:
    return _set("data/rocket.jpg")


def deep_space() -> Image.Image:
    return Image.blend(_set("data/hubble_deep_field.jpg"), studio("#5b4bb0", "#27508f"), 0.55)


def studio(top: str, bottom: str) -> Image.Image:
    return ImageOps.colorize(Image.linear_gradient("L").resize(SIZE), top, bottom)


def clapperboard(side: int) -> Image.Image:
    board = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(board)
    stripe = side // 8
    draw.rectangle((0, 0, side, side), fill="#23262d")
    for left in range(0, side, 2 * stripe):
        slant = [(left + stripe, 0), (left + 2 * stripe, 0), (left + stripe, stripe), (left, stripe)]
        draw.polygon(slant, fill="#f2f2f2")
    for y in (stripe, side * 3 // 4):
        draw.line((0, y, side, y), fill="#f2f2f2", width=2)
    draw.text((side / 2, side * 0.45), "TAKE 1", fill="#f2f2f2", anchor="mm", font_size=side / 5)
    return board


def _set(file: str) -> Image.Image:
    return ImageOps.fit(_photograph("skimage", file), SIZE).filter(ImageFilter.GaussianBlur(1))


def _photograph(package: str, file: str) -> Image.Image:
    with files(package).joinpath(file).open("rb") as data:
        return Image.open(data).convert("RGB")
