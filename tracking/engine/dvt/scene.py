"""A frame as DVT looks at it. Nothing is converted or detected until a search asks."""

from functools import cached_property

import numpy as np

from annotations.media.frame import Frame
from tracking.engine import boxes
from tracking.engine.dvt import patches
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.recognition.detection import FACE_CONFIDENCE, LONGEST_SIDE
from tracking.engine.types import Floats, Image


class FrameScene:
    """Boxes are shares of the picture."""

    def __init__(self, toolkit: Toolkit, frame: Frame, previous: "FrameScene | None") -> None:
        self._toolkit, self._frame, self._previous = toolkit, frame, previous
        self.saw_faces = False
        if previous:
            previous._previous = None  # or every frame so far would stay in memory

    def follow(self, box: Floats) -> Floats | None:
        assert self._previous
        moved = patches.follow(self._previous._image, self._image, box * self._size)
        if moved is None or boxes.inside(moved[None], np.array([[0, 0, 1, 1]]) * self._size) < 0.5:
            return None
        return moved / self._size

    def embed(self, box: Floats) -> Floats:
        return np.asarray(self._embed(box[None] * self._size)[0])

    def faces(self) -> tuple[Floats, Floats]:
        return self._faces

    @cached_property
    def _faces(self) -> tuple[Floats, Floats]:
        [found] = self._toolkit.mtcnn()([self._image], FACE_CONFIDENCE)
        self.saw_faces = bool(found)
        return found.boxes / self._size, self._embed(found.boxes)

    def _embed(self, corners: Floats) -> Floats:
        embedder = self._toolkit.face_embedder()
        crops = [embedder.crop(self._image, box) for box in corners]
        return embedder(crops) if crops else np.zeros((0, embedder.LENGTH), np.float32)

    @cached_property
    def _image(self) -> Image:
        return self._frame.rgb(LONGEST_SIDE)

    @cached_property
    def _size(self) -> Floats:
        return np.tile(np.array(self._image.shape[1::-1], np.float32), 2)
