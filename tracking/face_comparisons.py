"""The job that embeds a project's faces, and flags those that look more like another character."""

from contextlib import suppress

from annotations.embeddings import embedded_faces, pack, ready_faces, unpack
from annotations.faces import read_stored_picture
from annotations.jobs.lease import Lease
from annotations.models import Face, Project
from tracking.engine.discovery.matching import lookalikes
from tracking.engine.models.table import model_named
from tracking.engine.references import References
from tracking.engine.types import Box, LabelledFace
from tracking.toolkits import toolkit_for


def compare_faces(lease: Lease) -> None:
    project, toolkit = lease.job.project, toolkit_for(lease)
    embedder = toolkit.choice.face_embedder
    waiting, made = list(ready_faces(project).exclude(embedder=embedder)), {}
    for done, face in enumerate(waiting):
        lease.progress("Comparing faces", done / len(waiting))
        assert face.box
        # A face may be deleted at any moment.
        with suppress(FileNotFoundError):
            picture = LabelledFace(read_stored_picture(face), Box(*face.box))
            made[face.pk] = face.box, pack(References.of(toolkit, {0: [picture]}).faces[0])

    with lease.finishing():
        for pk, box in ready_faces(project).values_list("pk", "box"):
            # A box that was redrawn meanwhile has a job of its own coming.
            if pk in made and made[pk][0] == box:
                Face.objects.filter(pk=pk).update(embedding=made[pk][1], embedder=embedder)
        _flag(project, embedder)


def _flag(project: Project, embedder: str) -> None:
    if not (faces := list(embedded_faces(project, embedder))):
        return
    embeddings, owners = unpack([face.embedding for face in faces]), [face.character_id for face in faces]
    for face, other in zip(
        faces, lookalikes(embeddings, owners, model_named(embedder).distances), strict=True
    ):
        if face.looks_like_id != other:
            Face.objects.filter(pk=face.pk).update(looks_like=other)
