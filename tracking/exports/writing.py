"""The job that writes an export's file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from django.core.exceptions import ObjectDoesNotExist

from annotations.errors import UserError
from annotations.jobs.lease import Lease
from tracking.archives.packing import write_archive
from tracking.exports.dataset import write_dataset
from tracking.exports.holdings import note_holdings
from tracking.exports.models import Export
from tracking.exports.steps import Share, split_progress
from tracking.exports.videos import write_clips, write_drawn_video, write_reel
from tracking.exports.zips import checksum, chunks_of

CHECKSUM_SHARE = 0.05

# Each returns a summary, and may keep other files beside its target.
_WRITERS: dict[str, tuple[str, Callable[[Export, Path, Share], str]]] = {
    Export.Kind.DATASET: ("Packing the dataset", write_dataset),
    Export.Kind.ARCHIVE: ("Packing the project", write_archive),
    Export.Kind.REEL: ("Cutting the reel", write_reel),
    Export.Kind.CLIPS: ("Cutting the clips", write_clips),
    Export.Kind.DRAWN: ("Drawing the video", write_drawn_video),
}


def write_export(lease: Lease) -> None:
    export = lease.job.export
    stage, write = _WRITERS[export.kind]
    writing, checking = split_progress(partial(lease.progress, stage), [1 - CHECKSUM_SHARE, CHECKSUM_SHARE])
    writing(0)
    draft = lease.scratch() / "export"
    try:
        export.summary = write(export, draft, writing)
    except (ObjectDoesNotExist, FileNotFoundError) as error:
        raise UserError("Something that it was to hold was deleted meanwhile. Export again.") from error
    export.size, export.sha256 = draft.stat().st_size, checksum(chunks_of(draft, checking))
    with lease.finishing():
        export.save(update_fields=["summary", "size", "sha256"])
        note_holdings(export)
        export.folder.mkdir(parents=True, exist_ok=True)
        draft.replace(export.file)
