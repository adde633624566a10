"""Asking for an export. All that can be refused at once is refused here."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.text import slugify

from annotations.errors import UserError
from annotations.jobs.control import start_job
from annotations.models import Job, Project, Timeline, User, Video
from annotations.videos import require_ready
from tracking.exports.holdings import note_holdings
from tracking.exports.labels import Labels, labellings
from tracking.exports.models import Export

# In the order in which a small dataset fills them.
SPLIT_SHARES = {Video.Split.TRAIN: 0.7, Video.Split.TEST: 0.15, Video.Split.VALIDATION: 0.15}
# In letters of up to four bytes, of the 255 that file systems take.
_LONGEST_STEM = 50


@transaction.atomic
def start_dataset(
    project: Project,
    author: User,
    videos: Sequence[Video] | None = None,
    labels: str = Labels.TRUTH,
    with_videos: bool = False,
    licence: str = "",
) -> Export:
    """Without `videos`, all those that have such labels."""
    project.refresh_from_db()
    wanted = Labels(labels).label.lower().replace("truth", "truth marked as done")
    found = labellings(project, labels)
    for video in videos or ():
        if video.project_id != project.pk:
            raise UserError(f"{video.name} is not in {project.name}.")
        if video.pk not in found:
            raise UserError(f"{video.name} has no {wanted} yet. Leave it out.")
    chosen = [each.video for each in found.values() if videos is None or each.video in videos]
    if not chosen:
        raise UserError(f"No video has {wanted} yet, so the dataset would be empty.")
    _assign_splits(chosen)
    project.last_dataset_version += 1
    project.save(update_fields=["last_dataset_version"])
    version = project.last_dataset_version
    arguments = {
        "videos": [video.pk for video in chosen],
        "labels": labels,
        "with_videos": with_videos,
        "licence": licence,
    }
    return _start(
        project, author, Export.Kind.DATASET, f"{stem(project.name)}-v{version}.zip", arguments, version
    )


def start_archive(project: Project, author: User) -> Export:
    return _start(project, author, Export.Kind.ARCHIVE, f"{stem(project.name)}-archive.zip", {})


def start_reel(
    project: Project, author: User, ranges: Sequence[tuple[int, int, int]], name: str, separate: bool
) -> Export:
    """Each range is a video's id, a first frame, and the frame after the last."""
    videos = project.videos.select_related("job").in_bulk()
    for pk, start, end in ranges:
        if not (video := videos.get(pk)):
            raise UserError(f"{project.name} has no video {pk}.")
        require_ready(video)
        if not 0 <= start < end <= (video.frames or 0):
            raise UserError(
                f"A clip can't run from frame {start} to {end}: it must end after it starts, "
                f"within the {video.frames} frames of {video.name}."
            )
    kind, ending = (Export.Kind.CLIPS, "-clips.zip") if separate else (Export.Kind.REEL, ".mp4")
    return _start(project, author, kind, stem(name) + ending, {"ranges": ranges})


def start_drawn_video(timeline: Timeline, author: User) -> Export:
    video = timeline.video
    if timeline.kind == Timeline.Kind.ANNOTATION and timeline.status in Timeline.OPEN:
        raise UserError("The whole team can open an export, so this annotation must be submitted first.")
    name = f"{stem(video.name.rsplit('.', 1)[0])}-{timeline.kind}.mp4"
    return _start(video.project, author, Export.Kind.DRAWN, name, {"timeline": timeline.pk})


def stem(name: str) -> str:
    """Safe as part of a file's name on any system."""
    return slugify(name, allow_unicode=True)[:_LONGEST_STEM] or "export"


@transaction.atomic
def _start(
    project: Project,
    author: User,
    kind: Export.Kind,
    name: str,
    arguments: dict[str, Any],
    version: int | None = None,
) -> Export:
    job = start_job(project, Job.Kind.EXPORT, **arguments)
    export = Export.objects.create(
        project=project, author=author, kind=kind, name=name, version=version, job=job
    )
    note_holdings(export)
    return export


def _assign_splits(videos: Sequence[Video]) -> None:
    """A video keeps its split, so that no later version trains on what an earlier one tested on."""
    counts = Counter(video.split for video in videos)
    for video in videos:
        if not video.split:
            empty = [split for split in SPLIT_SHARES if not counts[split]]
            video.split = (
                empty[0]
                if empty
                else max(SPLIT_SHARES, key=lambda split: SPLIT_SHARES[split] * len(videos) - counts[split])
            )
            counts[video.split] += 1
            video.save(update_fields=["split"])
