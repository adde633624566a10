from annotations.timeline.slots import Slot, length
from tracking.engine.types import Question
from tracking.review.handwork import Handwork
from tracking.review.models import Correction
from tracking.review.redrawing import parts_in

MOST_SHOWN = 200


def open_questions(correction: Correction) -> list[Question]:
    """The most valuable first, without those that the person has mostly settled by hand."""
    if not correction.run or not correction.job or correction.job.state != correction.job.State.DONE:
        return []
    handwork = Handwork(correction.timeline)
    settled = {who: handwork.frames(who) for who in correction.run.video.cast.values_list("pk", flat=True)}
    found: list[Question] = []
    for who, start, end, track in correction.questions:
        frames = Slot(start, end)
        if who in settled and 2 * length(parts_in(frames, settled[who])) < end - start:
            found.append(Question(who, frames, track))
        if len(found) == MOST_SHOWN:
            break
    return found
