"""The file that says which frames of a CFIV folder were annotated. CFIV itself has no way to."""

import json

from annotations.errors import UserError
from annotations.timeline.coverage import Coverage
from annotations.timeline.slots import Slot, merge

COVERAGE_FILE = "annotated.json"

_ABOUT = (
    "The tables hold only what is done and not unsure, as frames [start, end) counted from 0. "
    "Elsewhere it is unknown who is on screen. If nothing is done, all but the unsure frames are included."
)


def write_coverage(coverage: Coverage) -> bytes:
    return (json.dumps({"about": _ABOUT, "done": coverage.done, "unsure": coverage.unsure}) + "\n").encode()


def read_coverage(data: bytes, frames: int) -> Coverage:
    try:
        content = json.loads(data)
        done, unsure = ([Slot(*pair) for pair in content[part]] for part in ("done", "unsure"))
        if all(
            type(start) is type(end) is int and 0 <= start < end <= frames for start, end in done + unsure
        ):
            return Coverage(frames, merge(done), merge(unsure))
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise UserError(f"{COVERAGE_FILE} should list the done and unsure stretches within {frames} frames.")
