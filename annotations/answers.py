"""Which answers stand in a correction. Edits give and withdraw them, so undo and the history cover them."""

from collections.abc import Collection

from annotations.models import Timeline


def change_answers(
    timeline: Timeline, give: Collection[int], withdraw: Collection[int]
) -> tuple[list[int], list[int]]:
    """Returns the numbers that went, and those that came. Call it inside an edit's transaction."""
    timeline.refresh_from_db(fields=["answers"])
    standing = set(timeline.answers)
    gone, come = standing & set(withdraw) - set(give), set(give) - standing
    timeline.answers = sorted(standing - gone | come)
    timeline.save(update_fields=["answers"])
    return sorted(gone), sorted(come)
