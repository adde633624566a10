"""What DVT looks for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from annotations.media.decode import decode
from tracking.engine import boxes
from tracking.engine.dvt.scene import FrameScene
from tracking.engine.models.embedders import unit
from tracking.engine.recognition.gathering import framed
from tracking.engine.task import Task
from tracking.engine.types import Box, Floats, LabelledFace

QUERY_FRAMES = 5


@dataclass(frozen=True)
class Query:
    embedding: Floats
    seen: dict[int, Floats]
    """The frames in which the user pointed the face out, and its box as shares of the picture."""

    @classmethod
    def of(cls, task: Task, faces: Sequence[LabelledFace]) -> "Query":
        """The mean over the faces. One from this video stands for five frames that it is tracked through."""
        embeddings, seen = [], {}
        for face in faces:
            if face.seen_at:
                seen[face.seen_at[0]], embedding = _tracked(task, *face.seen_at)
            else:
                [embedding] = task.toolkit.face_embedder()(framed(task.toolkit, [face]))
            embeddings.append(embedding)
        return cls(unit(np.mean(embeddings, 0)), seen)


def _tracked(task: Task, start: int, drawn: Box) -> tuple[Floats, Floats]:
    """The face's box, and its mean embedding over as many of the five frames as it can be followed for."""
    frames = decode(task.video, start, start + QUERY_FRAMES)
    scene, first = FrameScene(task.toolkit, next(frames), None), np.array(drawn, np.float32) / task.size
    detected, _ = scene.faces()
    if (overlaps := boxes.overlap(detected, first[None])).max(initial=0) > 0.3:
        first = detected[overlaps.argmax()]
    box, embeddings = first, [scene.embed(first)]
    for frame in frames:
        scene = FrameScene(task.toolkit, frame, scene)
        if (moved := scene.follow(box)) is None:
            break
        embeddings.append(scene.embed(box := moved))
    return first, unit(np.mean(embeddings, 0))
