"""Giving a character a face. Finding it in the picture is a job, whose task lives with the engine."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from django.db import transaction
from numpy.typing import NDArray
from PIL import Image

from annotations import boxes
from annotations.cast import join_cast
from annotations.embeddings import compare_faces_soon
from annotations.errors import UserError
from annotations.jobs.control import finished_job, start_job
from annotations.media.pictures import read_picture, write_jpeg
from annotations.models import Character, Face, Job, Video
from annotations.models.projects import MAX_NAME_LENGTH
from annotations.videos import require_frame

MIN_FACE_PIXELS = 8
PORTRAIT_PIXELS = 192
PORTRAIT_SPAN = 1.4


def add_picture(character: Character, picture: Path | BinaryIO, name: str) -> Face:
    return add_pixels(character, read_picture(picture, name), name)


def source_of(pixels: NDArray[np.uint8]) -> str:
    return hashlib.sha256(pixels.tobytes()).hexdigest()


def add_pixels(character: Character, pixels: NDArray[np.uint8], name: str) -> Face:
    return add_jpeg(character, name, pixels.shape, source_of(pixels), partial(write_jpeg, pixels))


def add_jpeg(
    character: Character, name: str, shape: Sequence[int], source: str, put: Callable[[Path], object]
) -> Face:
    """`put` makes the picture's file at the path that it is given."""
    height, width, _ = shape
    face = Face(character=character, name=name[:MAX_NAME_LENGTH], width=width, height=height, source=source)
    with transaction.atomic():
        # Reading the picture took time, in which the character may have been deleted.
        character.refresh_from_db()
        face.job = start_job(character.project, Job.Kind.CHECK_FACE)
        face.save()
        face.folder.mkdir(parents=True)
        put(face.picture)
    return face


@transaction.atomic
def add_frame(character: Character, video: Video, frame: int, region: boxes.Box) -> Face:
    """Labels the face in or at `region` of a frame. A click is a region of no size."""
    join_cast(character, video)
    region = place_in_frame(video, frame, region)
    job = start_job(character.project, Job.Kind.CHECK_FACE, region=region)
    return _create_in_frame(character, video, frame, job=job)


@transaction.atomic
def add_found_face(
    character: Character, video: Video, frame: int, picture: Path, box: boxes.Box, **fields: Any
) -> Face:
    """A face that needs no check. `picture` holds `box`, and `fields` say what else is known of it."""
    with Image.open(picture) as opened:
        fields |= {"width": opened.width, "height": opened.height}
    job = finished_job(character.project, Job.Kind.CHECK_FACE)
    face = _create_in_frame(character, video, frame, job=job, candidates=[box], **fields)
    _take_box(face, box)
    face.folder.mkdir(parents=True)
    shutil.copyfile(picture, face.picture)
    write_portrait(face.picture, box, face.portrait)
    return face


def _create_in_frame(character: Character, video: Video, frame: int, **fields: Any) -> Face:
    suffix = f", frame {frame}"
    name = video.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    return character.faces.create(
        name=name, video=video, frame=frame, source=f"{video.sha256}:{frame}", **fields
    )


def place_in_frame(video: Video, frame: int, region: boxes.Box) -> list[float]:
    """`region` clipped to the picture. Raises UserError if the video has no such place."""
    require_frame(video, frame)
    width, height = video.width or 0, video.height or 0
    if not boxes.holds_centre([0, 0, width, height], region):
        raise UserError(f"That place is outside the picture of {video.name}.")
    return boxes.clip(region, width, height)


def read_stored_picture(face: Face) -> NDArray[np.uint8]:
    """At its stored size, which its boxes refer to."""
    with Image.open(face.picture) as picture:
        return np.array(picture)


@transaction.atomic
def settle(face: Face, box: boxes.Box) -> None:
    """Makes `box` the face, whether a detector found it or the user drew it."""
    face.embedder, face.looks_like = "", None
    write_portrait(face.picture, _take_box(face, box), face.portrait)


@transaction.atomic
def delete_face(face: Face) -> None:
    face.delete()
    compare_faces_soon(face.character.project)


def _take_box(face: Face, box: boxes.Box) -> boxes.Box:
    if not (face.width and face.height):
        raise UserError(f"{face.name} has no picture. Delete it and add it again.")
    face.box = boxes.clip(box, face.width, face.height)
    if min(boxes.sides(face.box)) < MIN_FACE_PIXELS:
        raise UserError(f"The face in {face.name} must be at least {MIN_FACE_PIXELS} pixels wide and high.")
    _check_has_one_name(face)
    face.save(update_fields=["box", "embedder", "looks_like"])
    compare_faces_soon(face.character.project)
    return face.box


def _check_has_one_name(face: Face) -> None:
    others = Face.objects.filter(character__project=face.character.project_id, source=face.source)
    for other in others.exclude(character=face.character).filter(box__isnull=False):
        ours, theirs = face.box_in_source, other.box_in_source
        if boxes.holds_centre(ours, theirs) and boxes.holds_centre(theirs, ours):
            raise UserError(
                f"{face.name} shows the face that is already labelled {other.character.name} ({other.name}). "
                "One person can't have two names: delete one picture, or pick another face."
            )


def write_portrait(source: Path, box: boxes.Box, target: Path) -> None:
    with Image.open(source) as picture:
        side = min(max(boxes.sides(box)) * PORTRAIT_SPAN, *picture.size)
        x, y = boxes.centre(box)
        left = min(max(x - side / 2, 0), picture.width - side)
        top = min(max(y - side / 2, 0), picture.height - side)
        square = boxes.clip([left, top, left + side, top + side], *picture.size)
        size = (PORTRAIT_PIXELS, PORTRAIT_PIXELS)
        picture.resize(size, box=(square[0], square[1], square[2], square[3])).save(target, quality=90)
