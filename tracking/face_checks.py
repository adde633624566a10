"""Finding the face in what the user gave: a picture, or a place in a frame."""

from functools import lru_cache

from annotations import boxes
from annotations.errors import UserError
from annotations.faces import MIN_FACE_PIXELS, read_stored_picture, settle
from annotations.jobs.lease import Lease
from annotations.media.decode import read_frame
from annotations.media.pictures import write_jpeg
from annotations.media.probe import probe
from annotations.models import Face
from tracking.engine.models.toolkit import Toolkit
from tracking.engine.pictures import find_faces
from tracking.engine.types import Box, Image
from tracking.toolkits import toolkit_for

# Faces are labelled in bursts on one video, and reading a long film's timestamps takes seconds.
_probe = lru_cache(maxsize=4)(probe)


def check_face(lease: Lease) -> None:
    face = lease.job.face
    toolkit = toolkit_for(lease)
    lease.progress("Looking for the face", 0)
    if region := lease.job.arguments.get("region"):
        cut, found = _cut_from_frame(toolkit, face, Box(*region))
    else:
        cut, found = None, list(find_faces(toolkit, read_stored_picture(face)))
        face.candidates = found

    with lease.finishing():
        if cut is not None:
            face.folder.mkdir(parents=True, exist_ok=True)
            write_jpeg(cut, face.picture)
        face.save(update_fields=["candidates", "width", "height", "left", "top"])
        if len(found) == 1:
            try:
                settle(face, face.candidates[0])
            except UserError as error:
                # The picture is kept, so that the user can see it and pick another face.
                lease.fail(str(error))


def _cut_from_frame(toolkit: Toolkit, face: Face, region: Box) -> tuple[Image, list[Box]]:
    """The picture to keep and the faces in it. Sets where that picture lies, and the face's candidates."""
    if face.video is None or face.frame is None:
        raise UserError(f"{face.name} can't be read, because its video was deleted.")
    frame = read_frame(_probe(face.video.original, face.video.name), face.frame).rgb()
    height, width = frame.shape[:2]
    found = find_faces(toolkit, frame, region)
    drawn = min(boxes.sides(region)) >= MIN_FACE_PIXELS
    # A box in which the detector sees nothing is offered back, for the user to insist on.
    offered = found or ([region] if drawn else [])
    focus = boxes.enclosing(offered or [region])
    margin = max(boxes.sides(focus)) if offered else max(width, height) / 4
    face.left, face.top, right, bottom = boxes.with_margin(focus, margin, width, height)
    face.width, face.height = right - face.left, bottom - face.top
    face.candidates = [boxes.shift(box, -face.left, -face.top) for box in offered]
    return frame[face.top : bottom, face.left : right], found
