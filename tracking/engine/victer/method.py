"""ViCTer without fine-tuning: recognised faces name the people that OC-SORT follows."""

import logging
from collections.abc import Callable

import numpy as np

from tracking.engine.chunks import Arrays
from tracking.engine.models.choice import describe
from tracking.engine.models.table import MTCNN
from tracking.engine.task import Task
from tracking.engine.types import NO_PEOPLE, Ints, Result
from tracking.engine.victer.aggregation import Aggregator
from tracking.engine.victer.detection import detect_faces, detect_people
from tracking.engine.victer.recognition import NamedFaces, recognise
from tracking.engine.victer.slots import to_slots


def track(task: Task) -> Result:
    with task.stage("Finding faces", 0.7) as progress:
        found = detect_faces(task, progress)
        faces = recognise(task, found)
    with task.stage("Finding people", 0.25) as progress:
        people = detect_people(task, progress)
    with task.stage("Following people", 0.05) as progress:
        appearances = _aggregate(task, faces, people, progress)
    return Result(
        {character: to_slots(task, character, frames, faces) for character, frames in appearances.items()},
        {"face_detector": MTCNN.name, **describe(task.toolkit.choice, "face_embedder", "person_detector")},
        notes=[] if found or people else [NO_PEOPLE],
    )


def _aggregate(
    task: Task, faces: NamedFaces, people: Arrays, progress: Callable[[float], None]
) -> dict[int, Ints]:
    from boxmot.trackers.box.ocsort.tracker import OcSort

    logging.getLogger("boxmot").setLevel(logging.WARNING)
    tracker, aggregator = OcSort(det_thresh=0.05, iou_threshold=0.1), Aggregator()
    person_frames = people.get("frames", np.zeros(0))
    rows = np.zeros((len(person_frames), 6), np.float32)  # box, score and class, as boxmot takes them
    if people:
        rows[:, :4], rows[:, 4] = people["boxes"], people["scores"]
    for frame in range(0, task.video.clock.frames, task.settings.stride):
        tracked = np.asarray(tracker.update(rows[slice(*np.searchsorted(person_frames, [frame, frame + 1]))]))
        here = slice(*np.searchsorted(faces.frames, [frame, frame + 1]))
        aggregator.add(
            frame, faces.boxes[here], faces.labels[here], tracked[:, :4], tracked[:, 4].astype(int)
        )
        progress(frame / task.video.clock.frames)
    return aggregator.frames()
