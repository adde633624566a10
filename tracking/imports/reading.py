"""The job that imports a dataset or an archive: all of it, or nothing."""

from functools import partial

from annotations.errors import UserError
from annotations.jobs.lease import Lease
from tracking.archives.contents import HEADER_FILE
from tracking.archives.restoring import Archive
from tracking.imports.dataset import Dataset
from tracking.imports.models import Import
from tracking.imports.starting import uploads_of
from tracking.imports.unpacking import Unpacker


def read_import(lease: Lease) -> None:
    record, uploads = Import.objects.get(job=lease.job), uploads_of(lease.job)
    if len(uploads) < len(lease.job.arguments["uploads"]):
        raise UserError("Some of the uploaded files are no longer there. Upload them again.")
    progress = partial(lease.progress, "Reading the files")
    progress(0)
    with Unpacker(lease.scratch(), progress, lease.job.arguments["language"]) as unpacker:
        entries = unpacker.entries(list(uploads))
        is_archive = any(entry.path.name == HEADER_FILE for entry in entries)
        found = (Archive if is_archive else Dataset)(entries, unpacker, lease.scratch())
        with lease.finishing():
            record.summary, record.notes = found.save(record.project, record.author), found.notes
            record.save()
            uploads.delete()
