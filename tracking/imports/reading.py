"""The job that imports a dataset or an archive. All of it is checked before any of it shows."""

from annotations.errors import UserError
from annotations.jobs.lease import Lease
from annotations.models import Project
from tracking.archives.contents import HEADER_FILE
from tracking.archives.restoring import Archive
from tracking.imports.dataset import Dataset
from tracking.imports.starting import free_uploads, uploads_of
from tracking.imports.unpacking import Unpacker

READING_SHARE = 0.7


def read_import(lease: Lease) -> None:
    record, uploads = lease.job.project_import, list(uploads_of(lease.job))
    if len(uploads) < len(lease.job.arguments["uploads"]):
        raise UserError("Some of the uploaded files are no longer there. Upload them again.")

    def reading(share: float) -> None:
        lease.progress("Reading the files", share * READING_SHARE)

    def saving(share: float) -> None:
        lease.progress("Saving", READING_SHARE + share * (1 - READING_SHARE))

    reading(0)
    with Unpacker(lease.scratch(), reading, lease.job.arguments["language"]) as unpacker:
        entries = unpacker.entries(uploads)
        is_archive = any(entry.path.name == HEADER_FILE for entry in entries)
        found = (Archive if is_archive else Dataset)(entries, unpacker, lease)
        found.save(record.author, saving)
    with lease.finishing():
        record.summary, record.notes = found.finish(), found.notes
        record.save()
        Project.objects.filter(pk=record.project_id).update(for_import=False)
        free_uploads(record)
