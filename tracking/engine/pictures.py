"""Finding the face in a picture that the user gives."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from annotations.errors import UserError
from annotations.media.decode import read_frame
from annotations.media.pictures import read_picture
from annotations.media.probe import VideoFile
from tracking.engine import boxes
from tracking.engine.models.detectors import Detections, Detector
from tracking.engine.models.table import MTCNN
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.types import Box, Cast, Floats, Image, LabelledFace

CANVAS = 384
SMALLEST_RIVAL = 0.5  # a face under half the size of the largest is background
DOUBTFUL_SHARE = 0.25
FAINTEST = 0.4  # a score that is enough where the user has pointed
PORTRAIT_SHARE = 0.3  # a central face this wide is what the picture is of


def find_faces(toolkit: Toolkit, image: Image, region: Box | None = None) -> list[Box]:
    """The faces that the user may have meant, largest first.

    With `region`, a drawn box or a click, only the faces there.
    """
    sure, likely = (0.95, 0.7) if toolkit.choice.face_detector == MTCNN.name else (0.75, FAINTEST)
    best: list[tuple[float, Floats]] = []
    for window, side in _windows(image, region):
        found = look(toolkit.face_detector(), image, window, FAINTEST, side)
        if region:
            found = found[_touches(found.boxes, np.array(region, np.float32))]
        if len(clear := found.boxes[found.scores > sure]):
            return _meant(boxes.clip(clear, image), image, region)
        if not region:
            large = boxes.sizes(found.boxes).max(1) >= DOUBTFUL_SHARE * min(image.shape[:2])
            found = found[large & (found.scores >= likely)]
        best.extend(zip(found.scores[:1], found.boxes[:1], strict=True))
    # A profile or a dark face scores low, but so do textures. Only the best large one is believed.
    return [_as_box(boxes.clip(max(best, key=lambda entry: entry[0])[1], image))] if best else []


def labelled_face(toolkit: Toolkit, path: Path) -> LabelledFace:
    image = read_picture(path, str(path))
    faces = find_faces(toolkit, image)
    if not faces:
        raise UserError(f"{path}: no face was found in this picture. Replace it with a clearer one.")
    if len(faces) > 1:
        raise UserError(f"{path}: this picture shows {len(faces)} faces. Crop it to the character's face.")
    return LabelledFace(image, faces[0], name=path.name)


def drawn_face(toolkit: Toolkit, video: VideoFile, frame: int, region: Box) -> LabelledFace:
    """The face in a box that the user drew on a frame."""
    image = read_frame(video, frame).rgb()
    if not (faces := find_faces(toolkit, image, region)):
        raise UserError(f"{video.name}: no face was found in that box of frame {frame}. Pick a clearer one.")
    return LabelledFace(image, faces[0], (frame, faces[0]), f"the face in frame {frame}")


def labelled_cast(toolkit: Toolkit, pictures: Mapping[int, Sequence[Path]]) -> Cast:
    cast: dict[int, list[LabelledFace]] = {}
    seen: dict[bytes, tuple[int, Path]] = {}
    for character, paths in pictures.items():
        for path in paths:
            face = labelled_face(toolkit, path)
            owner, original = seen.setdefault(
                hashlib.sha256(face.image.tobytes()).digest(), (character, path)
            )
            if owner != character:
                raise UserError(f"{path}: the same picture as {original.name}, which is another character's.")
            cast.setdefault(character, []).append(face)
    return cast


def look(
    detector: Detector, image: Image, window: Floats, threshold: float, side: int = CANVAS
) -> Detections:
    """Detects in a square window, scaled to `side` pixels. The results are in the image's pixels."""
    window = window.round()
    [found] = detector([boxes.cut_out(image, window, side, side)], threshold)
    return found.moved(float(boxes.sizes(window)[0]) / side, window[:2])


def redetect(detector: Detector, face: LabelledFace) -> Detections:
    """The labelled face as `detector` frames it, or nothing if it doesn't see it."""
    box = np.array(face.box, np.float32)
    window = boxes.around(boxes.centres(box), [3 * boxes.sizes(box).max()] * 2)
    found = look(detector, face.image, window, 0.3)
    overlaps = boxes.overlap(found.boxes, box[None])[:, 0]
    return found[np.flatnonzero(overlaps > 0.3)[:1]]


def _windows(image: Image, region: Box | None) -> Iterator[tuple[Floats, int]]:
    """Squares to search and the size to search them at, likeliest first."""
    height, width = image.shape[:2]
    longest = max(height, width)
    if region is None:
        # With a margin for tight crops; then large, for small faces; then small, for soft ones.
        for share, side in ((1.25, CANVAS), (1, 2 * CANVAS), (2.5, CANVAS), (4, CANVAS)):
            yield boxes.around((width / 2, height / 2), [share * longest] * 2), side
        return
    drawn = np.array(region, np.float32)
    extent = boxes.sizes(drawn).max()
    for span in (2 * extent, 4 * extent) if extent >= 8 else (0.5 * longest, 1.25 * longest, 0.2 * longest):
        yield boxes.around(boxes.centres(drawn), [max(span, 16)] * 2), CANVAS


def _touches(faces: Floats, region: Floats) -> np.ndarray:
    """Whether the region is centred on each face's head, or holds most of the face."""
    on_head = (abs(boxes.centres(faces) - boxes.centres(region)) < 0.7 * boxes.sizes(faces)).all(1)
    return np.asarray(on_head | (boxes.inside(faces, region[None])[:, 0] > 0.6))


def _meant(faces: Floats, image: Image, region: Box | None) -> list[Box]:
    extents = boxes.sizes(faces).max(1)
    order = np.argsort(-extents)
    faces = faces[order][extents[order] >= SMALLEST_RIVAL * extents.max()]
    frame = np.array(region or (0, 0, *image.shape[1::-1]), np.float32)
    central = (abs(boxes.centres(faces) - boxes.centres(frame)) < boxes.sizes(faces) / 2).all(1)
    subject = central & (boxes.sizes(faces)[:, 0] >= PORTRAIT_SHARE * boxes.sizes(frame)[0])
    return [_as_box(face) for face in (faces[subject] if subject.sum() == 1 else faces)]


def _as_box(corners: Floats) -> Box:
    return Box(*(round(float(edge), 1) for edge in corners))
