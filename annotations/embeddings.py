"""Faces' embeddings, as they are stored. Making them is a job, whose task lives with the engine."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from numpy.typing import NDArray

from annotations.jobs.control import start_job
from annotations.models import Face, Job, Project


def pack(embedding: NDArray[np.float32]) -> bytes:
    return embedding.astype("<f2").tobytes()


def unpack(embeddings: Sequence[bytes | memoryview]) -> NDArray[np.float32]:
    """One row each."""
    return np.frombuffer(b"".join(embeddings), "<f2").reshape(len(embeddings), -1).astype(np.float32)


def ready_faces(project: Project) -> QuerySet[Face]:
    return Face.objects.filter(character__project=project, box__isnull=False)


def embedded_faces(project: Project, embedder: str) -> QuerySet[Face]:
    """Embeddings can be compared only if one model made them."""
    return ready_faces(project).filter(embedder=embedder).exclude(embedder="")


@transaction.atomic
def compare_faces_soon(project: Project) -> None:
    """Call it when the project's faces have changed. One job serves all the changes made before it starts."""
    waiting = project.jobs.filter(kind=Job.Kind.COMPARE_FACES, state=Job.State.QUEUED)
    if ready_faces(project).exists() and not waiting.exists():
        start_job(project, Job.Kind.COMPARE_FACES)
