"""ViCTer: recognised faces name the people that a tracker follows."""

from tracking.engine import arrays
from tracking.engine.box_tracks import BoxTracks
from tracking.engine.models.choice import describe
from tracking.engine.recognition.detection import detect_people, rows_of
from tracking.engine.recognition.naming import name_faces
from tracking.engine.recognition.slots import to_slots
from tracking.engine.task import Task
from tracking.engine.types import NO_PEOPLE, Result
from tracking.engine.victer.aggregation import Aggregator
from tracking.engine.victer.following import follow

FINDING_SHARE, FOLLOWING_SHARE = 0.15, 0.05


def track(task: Task) -> Result:
    faces, result = name_faces(task, FINDING_SHARE + FOLLOWING_SHARE)
    with task.stage("Finding people", FINDING_SHARE) as progress:
        people = detect_people(task, progress)
    aggregator, stride = Aggregator(), task.settings.stride
    with task.stage("Following people", FOLLOWING_SHARE) as progress:
        followed = follow(task, people, progress)
        for frame in range(0, task.video.clock.frames, stride):
            seen, bodies = (arrays.take(table, rows_of(table, frame)) for table in (faces, followed))
            aggregator.add(frame, seen["boxes"], seen["labels"], bodies["boxes"], bodies["tracks"])
    rows = aggregator.rows()
    result.slots = {
        who: to_slots(task, who, rows["frame"][rows["character"] == who], faces) for who in task.cast
    }
    result.tracks = BoxTracks.of(rows, stride, task.size)
    result.models |= describe(task.toolkit.choice, "person_detector")
    if task.settings.tracker == "strongsort":
        result.models["appearance"] = task.toolkit.choice.appearance
    if result.notes and not people:
        result.notes = [NO_PEOPLE]
    return result
