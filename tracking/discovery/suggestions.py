"""Which of the project's characters each group seems to be."""

from collections import defaultdict
from collections.abc import Iterable

from annotations.embeddings import embedded_faces, unpack
from tracking.discovery.models import Discovery, FaceGroup
from tracking.discovery.naming import faces_and_qualities
from tracking.engine.discovery.matching import suggest
from tracking.engine.models.table import model_named


def suggestions(discovery: Discovery, groups: Iterable[FaceGroup]) -> dict[int, int | None]:
    """Character ids by group id, for the groups that have no name."""
    pictures = defaultdict(list)
    for face in embedded_faces(discovery.video.project, discovery.embedder):
        pictures[face.character_id].append(face.embedding)
    cast = {character: unpack(embeddings) for character, embeddings in pictures.items()}
    distances = model_named(discovery.embedder).distances
    return {
        group.pk: suggest(*faces_and_qualities(kept), cast, distances)
        for group in groups
        if not group.character_id and (kept := [row for row in group.appearances.all() if not row.dropped])
    }
