"""A short synthetic film whose ground truth is exact, since it comes from the script that draws it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter
from PIL import Image, ImageOps

from annotations.formats import cfiv
from annotations.media.container import file_url
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot
from tracking.sample import film_art as art

FPS = 24
CAST = {0: ("Admiral", art.ADMIRAL), 1: ("Astronaut", art.ASTRONAUT)}

WIDTH, HEIGHT = art.SIZE
_BOARD_SIDE = 200


@dataclass(frozen=True)
class Part:
    """A figure in one shot. It stands on the bottom edge, and leaves only by the sides."""

    figure: art.Figure
    height: int
    path: dict[float, int]
    """Where the middle of the face is across the screen, by seconds into the shot."""
    covered: tuple[float, float] | None = None
    """When a clapperboard hides the face."""


@dataclass(frozen=True)
class Shot:
    seconds: float
    backdrop: Callable[[], Image.Image]
    parts: tuple[Part, ...] = ()


SCRIPT = (
    Shot(1.5, art.launch_pad),
    Shot(3.5, partial(art.studio, "#f6d9a8", "#d98f5f"), (Part(art.ADMIRAL, 420, {0: 300, 3.5: 430}),)),
    Shot(3, art.deep_space, (Part(art.ASTRONAUT, 410, {0: 430, 3: 310}),)),
    Shot(
        5,
        art.launch_pad,
        (
            Part(art.ADMIRAL, 340, {0: 170, 5: 200}),
            Part(art.ASTRONAUT, 350, {0.7: 960, 1.7: 570, 5: 540}),
        ),
    ),
    Shot(2.5, partial(art.studio, "#e4e9ec", "#8fa3ad"), (Part(art.CAMERAMAN, 440, {0: 190, 2.5: 165}),)),
    Shot(
        4,
        partial(art.studio, "#bfe6e2", "#3f8f9b"),
        (Part(art.ASTRONAUT, 410, {0: 330, 4: 390}, covered=(1.5, 2.7)),),
    ),
    Shot(
        4.5,
        art.deep_space,
        (
            Part(art.ASTRONAUT, 350, {0: 190, 1.8: 170, 3: -280}),
            Part(art.ADMIRAL, 340, {0: 590, 2.5: 570, 4.5: 440}),
        ),
    ),
)


class _Actor:
    """A part, scaled and ready to draw."""

    def __init__(self, part: Part) -> None:
        self.part = part
        cut_out = part.figure.cut_out()
        self._scale = part.height / cut_out.height
        self._sprite = ImageOps.scale(cut_out, self._scale)
        left, top, right, bottom = part.figure.face
        self._face_x, self._face_y = (left + right) / 2 * self._scale, (top + bottom) / 2 * self._scale

    def on_screen(self, seconds: float) -> bool:
        """Whether any of the head or torso shows."""
        left, right = (self._left(seconds) + edge * self._scale for edge in self.part.figure.body)
        return right > 0 and left < WIDTH

    def draw(self, frame: Image.Image, seconds: float) -> None:
        left, top = self._left(seconds), HEIGHT - self._sprite.height
        frame.paste(self._sprite, (left, top), self._sprite)
        if self.part.covered:
            start, end = self.part.covered
            over_face = top + self._face_y - _BOARD_SIDE / 2
            times = (start - 0.3, start, end, end + 0.3)
            y = np.interp(seconds, times, (-_BOARD_SIDE, over_face, over_face, -_BOARD_SIDE))
            frame.paste(
                art.clapperboard(_BOARD_SIDE), (round(left + self._face_x - _BOARD_SIDE / 2), round(y))
            )

    def _left(self, seconds: float) -> int:
        path = self.part.path
        return round(float(np.interp(seconds, list(path), list(path.values()))) - self._face_x)


def render_sample(folder: Path) -> None:
    """Write the film, two face pictures for each character and the ground truth, as a CFIV folder."""
    (folder / cfiv.FACES).mkdir(parents=True, exist_ok=True)
    (folder / cfiv.TIME_SLOTS).mkdir(exist_ok=True)
    present = _encode(folder / "sample.mp4")
    truth = {}
    for character, (_, figure) in CAST.items():
        truth[character] = [Slot(n, n + 1) for n, figures in enumerate(present) if figure in figures]
        for label, picture in _face_pictures(figure).items():
            picture.save(folder / cfiv.FACES / f"{character}_{label}.png")
    clock = FrameClock(np.arange(len(present) + 1, dtype=np.float64) / FPS)
    names = {character: name for character, (name, _) in CAST.items()}
    for path, data in cfiv.time_slot_files(truth, clock, names).items():
        (folder / path).write_bytes(data)


def _frames() -> Iterator[tuple[Image.Image, set[art.Figure]]]:
    for shot in SCRIPT:
        backdrop, actors = shot.backdrop(), [_Actor(part) for part in shot.parts]
        for number in range(round(shot.seconds * FPS)):
            frame, seconds = backdrop.copy(), number / FPS
            for actor in actors:
                actor.draw(frame, seconds)
            yield frame, {actor.part.figure for actor in actors if actor.on_screen(seconds)}


def _encode(path: Path) -> list[set[art.Figure]]:
    """Write the film, and return who is in each frame."""
    present = []
    scaler = VideoReformatter()
    with av.open(file_url(path), "w") as output:
        # With one thread, x264 writes the same bytes on any number of cores.
        stream = output.add_stream("libx264", FPS, {"preset": "veryfast", "crf": "20", "threads": "1"})
        assert isinstance(stream, av.VideoStream)
        stream.cctx.width, stream.cctx.height = art.SIZE
        for image, figures in _frames():
            frame = av.VideoFrame.from_ndarray(np.asarray(image), "rgb24")
            output.mux(
                stream.encode(scaler.reformat(frame, format="yuv420p", dst_colorspace=Colorspace.ITU601))
            )
            present.append(figures)
        output.mux(stream.encode(None))
    return present


def _face_pictures(figure: art.Figure) -> dict[str, Image.Image]:
    left, top, right, bottom = figure.face
    photograph = figure.photograph()
    margin = (right - left) // 2
    box = (left - margin, max(top - margin, 0), right + margin, bottom + margin)
    return {"front": photograph.crop(box), "mirrored": ImageOps.mirror(photograph.crop(box))}
