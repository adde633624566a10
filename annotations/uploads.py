"""Receiving a video, or a file to import, in chunks, so that a broken connection costs one chunk."""

import fcntl
import os
import shutil
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from annotations.errors import UserError
from annotations.models import Project, Upload, User, Video
from annotations.refusals import ConflictError, TooLargeError
from annotations.videos import add_video, attach_file, missing_video_called, require_missing

if TYPE_CHECKING:
    from _typeshed import SupportsRead

ABANDONED_AFTER = timedelta(days=3)


@transaction.atomic
def begin_upload(
    project: Project,
    sender: User,
    name: str,
    length: int,
    video: Video | None = None,
    for_import: bool = False,
    metadata: str = "",
) -> Upload:
    """`video` is a missing one, whose file this is."""
    if video:
        if video.project != project or for_import:
            raise UserError(
                f"A file for {video.name} must be uploaded to its project, and not for an import."
            )
        require_missing(video)
    if length == 0 and not for_import:
        raise UserError(f"{name} is empty.")
    if length > settings.MAX_VIDEO_BYTES:
        raise TooLargeError(f"{name} is larger than the limit of {settings.MAX_VIDEO_BYTES / 10**9:g} GB.")
    if length > shutil.disk_usage(settings.DATA_DIR).free:
        raise TooLargeError(f"{name} is larger than the free space on the server's disk.")
    upload = project.uploads.create(
        sender=sender, name=name, length=length, video=video, for_import=for_import, metadata=metadata
    )
    upload.path.parent.mkdir(parents=True, exist_ok=True)
    upload.path.touch()
    return upload


def append_chunk(upload: Upload, offset: int, chunk: "SupportsRead[bytes]") -> None:
    """Adds `chunk` at `offset` and brings `upload` up to date. The last chunk makes the video."""
    try:
        file = upload.path.open("rb+")
    except FileNotFoundError:
        raise ConflictError(f"The upload of {upload.name} has ended.") from None
    with file:
        fcntl.flock(file, fcntl.LOCK_EX)
        upload.refresh_from_db()
        if offset != upload.offset or upload.complete:
            raise ConflictError(f"The server has {upload.offset} bytes of {upload.name}; go on from there.")
        # The row counts only bytes that were flushed, so whatever lies beyond them is a torn chunk.
        file.truncate(offset)
        file.seek(offset)
        shutil.copyfileobj(chunk, file, 2**20)
        if file.tell() > upload.length:
            file.truncate(offset)
            raise TooLargeError(
                f"{upload.name} is longer than the {upload.length} bytes that were announced."
            )
        file.flush()
        os.fsync(file.fileno())
        _record(upload, file.tell())


@transaction.atomic
def _record(upload: Upload, offset: int) -> None:
    upload.refresh_from_db()
    upload.offset = offset
    if upload.complete and not upload.for_import:
        upload.video = upload.video or missing_video_called(upload.project, upload.name)
        if upload.video:
            attach_file(upload.video, upload.path)
        else:
            upload.video = add_video(upload.project, upload.name, upload.path)
        transaction.on_commit(upload.path.unlink)
    upload.save()


def sweep_uploads() -> None:
    Upload.objects.filter(updated_at__lt=timezone.now() - ABANDONED_AFTER).delete()
