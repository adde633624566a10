"""Detection, verification and tracking: one search for each character."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

import numpy as np

from annotations.media.frame import Frame
from annotations.timeline.slots import Slot
from tracking.engine import arrays, chunks
from tracking.engine.arrays import Arrays
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.dvt.query import Query
from tracking.engine.dvt.scene import FrameScene
from tracking.engine.dvt.search import Search
from tracking.engine.models.choice import describe
from tracking.engine.models.table import MTCNN, Distances, model_named
from tracking.engine.recognition.naming import NO_FACES
from tracking.engine.settings import RunSettings
from tracking.engine.task import Task
from tracking.engine.types import PredictedSlot, Result

VERSION = 2  # raise it when this package's output changes, so that cached searches are made again


def track(task: Task) -> Result:
    toolkit, settings = task.toolkit, task.settings
    with task.stage("Making the query", 0.02):
        queries = {who: Query.of(task, faces) for who, faces in task.cast.items()}
    asked = [
        (who, query.embedding.tolist(), [(frame, box.tolist()) for frame, box in query.seen.items()])
        for who, query in queries.items()
    ]
    models = toolkit.fingerprint(toolkit.choice.face_embedder)
    recipe = f"dvt {VERSION} {settings.skip} {settings.similarity} {models} {asked}"
    with task.stage("Detecting, verifying and tracking", 0.98) as progress:
        parts = chunks.analyse(
            task.video, recipe, lambda: partial(_search, task, queries), progress, task.use_cache
        )
    result = Result({}, {"face_detector": MTCNN.name, **describe(toolkit.choice, "face_embedder")})
    if rows := arrays.join([arrays.under("found", part) for part in parts]):
        result.slots = {who: _slots(arrays.take(rows, rows["character"] == who)) for who in queries}
        result.tracks = BoxTracks.of({**rows, "track": rows["character"]}, 1)
    elif not any(part["saw_faces"] for part in parts):
        result.notes.append(NO_FACES)
    return result


def least_cosine(similarity: float, scale: Distances) -> float:
    """Carries the paper's threshold over: its 0.7 lies midway between the embedder's bounds for a match."""
    distance = (scale.strict + scale.lenient) / 2
    return float(np.interp(similarity, [0, RunSettings.similarity, 1], [0, 1 - distance**2 / 2, 1]))


def _search(task: Task, queries: Mapping[int, Query], chunk: Slot, frames: Iterator[Frame]) -> Arrays:
    threshold = least_cosine(
        task.settings.similarity, model_named(task.toolkit.choice.face_embedder).distances
    )
    wanted = np.stack([query.embedding for query in queries.values()])
    searches = {
        who: Search(wanted, place, threshold, task.settings.skip) for place, who in enumerate(queries)
    }
    scene, rows, saw_faces = None, [], False
    for frame in frames:
        scene = FrameScene(task.toolkit, frame, scene)
        for who, search in searches.items():
            if frame.index in queries[who].seen:
                search.start_at(queries[who].seen[frame.index])
            else:
                search.step(frame.index, scene)
            if search.box is not None:
                rows.append((frame.index, who, search.similarity, search.box))
        saw_faces |= scene.saw_faces
    found = arrays.from_rows(("frame", "character", "similarity", "face"), rows)
    return {"saw_faces": np.array(saw_faces), **arrays.prefixed("found", found)}


def _slots(rows: Arrays) -> list[PredictedSlot]:
    frames = rows["frame"].tolist()
    edges = [0, *(np.flatnonzero(np.diff(frames) > 1) + 1), len(frames)] if frames else []
    return [
        PredictedSlot(
            frames[first], frames[stop - 1] + 1, round(float(rows["similarity"][first:stop].max()), 3), "face"
        )
        for first, stop in pairwise(edges)
    ]
