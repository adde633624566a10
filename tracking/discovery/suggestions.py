"""Which of the project's characters each group seems to be."""

from collections import defaultdict
from collections.abc import Iterable

from annotations.embeddings import embedded_faces, unpack
from annotations.models import Face
from tracking.discovery.models import Appearance, Discovery, FaceGroup
from tracking.discovery.naming import faces_and_qualities
from tracking.engine.discovery.matching import suggest
from tracking.engine.models.table import model_named
from tracking.engine.types import Floats


def suggestions(discovery: Discovery, groups: Iterable[FaceGroup]) -> dict[int, int | None]:
    """Character ids by group id, for the groups that have no name.

    This video's groups were compared by more than their faces, and held apart. So the pictures that they
    gave can speak against a suggestion, but never make one.
    """
    faces = embedded_faces(discovery.video.project, discovery.embedder)
    given = Appearance.objects.filter(group__discovery=discovery, face__isnull=False)
    own = set(given.values_list("face", flat=True))
    casts = _cast(faces), _cast(face for face in faces if face.pk not in own)
    distances = model_named(discovery.embedder).distances

    def agreed(rows: list[Appearance]) -> int | None:
        seen = faces_and_qualities(rows)
        with_own, without = (suggest(*seen, cast, distances) for cast in casts)
        return without if without == with_own else None

    return {
        group.pk: agreed(kept)
        for group in groups
        if not group.character_id and (kept := [row for row in group.appearances.all() if not row.dropped])
    }


def _cast(faces: Iterable[Face]) -> dict[int, Floats]:
    pictures = defaultdict(list)
    for face in faces:
        pictures[face.character_id].append(face.embedding)
    return {character: unpack(embeddings) for character, embeddings in pictures.items()}
