"""A dataset's card: what it holds, how it was made, and what may be done with it."""

import re
from collections.abc import Iterable, Sequence

from annotations.timeline.slots import length
from tracking.exports.models import Export
from tracking.exports.snapshot import Snapshot
from tracking.wording import count, duration

NOT_STATED = "Not stated"

_FILES = """\
| Path | Holds |
|---|---|
| `vctN/vctN.mp4` | The video, where it is included |
| `vctN/face/<id>_<n>.png` | Pictures of each character. Ids start at 0 in each video |
| `vctN/time_slot/<id>.csv` | When they are on screen: `hh:mm:ss:cc` in hundredths, without the end |
| `vctN/characters.json` | Each id's name. One name is one character throughout the dataset |
| `vctN/about.json` | The video's name, source, checksum, size and split, and who made its time slots |
| `vctN/annotated.json` | If only part is annotated, which frames. Elsewhere it is unknown who is there |
| `vctN/test/`, `vctN/unseen/` | The face test set, where there is one: characters, and strangers |
| `vctN/test_set.json` | The frame and box of each test face |
| `splits.json` | The videos for training, validation and testing |
| `SHA256SUMS` | Every other file's checksum. Check them with `sha256sum -c SHA256SUMS` |"""


def dataset_card(export: Export, snapshots: Sequence[Snapshot], included: Sequence[Snapshot]) -> str:
    """As Markdown. `included` are those whose video files go in."""
    project = export.project
    characters = len({character.pk for each in snapshots for character in each.cast})
    seconds = sum(each.video.duration or 0 for each in snapshots)
    known_length = "" if any(each.video.missing for each in snapshots) else f" ({duration(seconds)})"
    sections = [
        f"# {_plain(project.name)}, version {export.version}",
        f"When each of {count(characters, 'character')} is on screen in {count(len(snapshots), 'video')}"
        f"{known_length}, in the layout of the CFIV data set. "
        f"Exported from ViCTer Web on {export.created_at:%Y-%m-%d}.",
        *(["The footage is synthetic: rendered, not filmed."] if project.synthetic else []),
        "## Licence",
        f"The annotations: {_plain(export.job.arguments['licence'] or NOT_STATED)}",
        "The videos, and the pictures cut from them, have the licences listed under Sources.",
        "## Videos",
        _table(
            (
                "Folder",
                "Video name",
                "Duration",
                "Characters",
                "Test set",
                "Slots",
                "Annotated",
                "Split",
                "Time slots",
            ),
            map(_video_row, snapshots),
        ),
        "## Characters",
        _table(
            ("Folder", "Id", "Name", "Pictures", "Slots", "On screen (s)"),
            (row for each in snapshots for row in _character_rows(each)),
        ),
        "## Sources",
        "Each checksum is that of the file that the times are given for. "
        "An included video that was not an MP4 has been converted, frame for frame.",
        _table(
            ("Folder", "Included", "Source", "Licence", "SHA-256"),
            (_source_row(each, each in included) for each in snapshots),
        ),
        "## Annotation guideline",
        "\n".join(f"> {_plain(line)}".rstrip() for line in (project.guideline or NOT_STATED).splitlines()),
        "## Files",
        _FILES,
    ]
    return "\n\n".join(sections) + "\n"


def _video_row(snapshot: Snapshot) -> tuple[object, ...]:
    video, coverage = snapshot.video, snapshot.coverage
    if coverage:
        annotated = (
            "Not marked done"
            if coverage.provisional
            else f"{100 * length(coverage.counted) // coverage.frames}%"
        )
    else:
        annotated = "Partly" if snapshot.waiting_coverage else "100%"
    return (
        snapshot.folder,
        video.name,
        duration(video.duration) if video.duration else "Unknown",
        len(snapshot.cast),
        count(snapshot.test_faces, "face") if snapshot.test_faces else "No",
        sum(map(len, snapshot.lanes.values())),
        annotated,
        video.split,
        f"{snapshot.maker.label}. {snapshot.remark}",
    )


def _character_rows(snapshot: Snapshot) -> Iterable[tuple[object, ...]]:
    for number, character in enumerate(snapshot.cast):
        lane, pictures = (
            snapshot.lanes[number],
            sum(face.character_id == character.pk for face in snapshot.faces),
        )
        yield (
            snapshot.folder,
            number,
            character.name,
            pictures,
            len(lane),
            round(snapshot.clock.seconds_in(lane), 2),
        )


def _source_row(snapshot: Snapshot, included: bool) -> tuple[object, ...]:
    video = snapshot.video
    stated = (video.source, video.licence, video.sha256 or video.stated_sha256)
    return snapshot.folder, "Yes" if included else "No", *(each or NOT_STATED for each in stated)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(_plain(str(cell)) for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:]])


def _plain(text: str) -> str:
    """One line that Markdown shows as it is."""
    return re.sub(r"([\\`*\[\]<>|&~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))
