from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from annotations.errors import UserError
from annotations.jobs.control import cancel, start_job
from annotations.models import Job, Project, Timeline, Upload, User
from tracking.imports.models import Import


@transaction.atomic
def start_import(
    project: Project,
    author: User,
    uploads: Collection[UUID],
    language: str = "",
    made_by: str = Timeline.MadeBy.UNSTATED,
) -> Import:
    """`language` is the user's, which says how Windows wrote the names in their zips.

    `made_by` stands for the folders that name no maker.
    """
    found = project.uploads.filter(pk__in=uploads, sender=author, for_import=True)
    if unknown := set(uploads) - {upload.pk for upload in found}:
        raise UserError(f"You have no upload {min(unknown)} for an import into {project.name}.")
    for upload in found:
        if not upload.complete:
            raise UserError(
                f"Only {upload.offset} of the {upload.length} bytes of {upload.name} have arrived."
            )
    job = start_job(
        project, Job.Kind.IMPORT, uploads=sorted(map(str, set(uploads))), language=language, made_by=made_by
    )
    return Import.objects.create(project=project, author=author, job=job)


def uploads_of(job: Job) -> QuerySet[Upload]:
    return Upload.objects.filter(pk__in=job.arguments["uploads"]).order_by("name", "pk")


def free_uploads(record: Import) -> None:
    """Not those that a later attempt has taken over, with other files mended."""
    later = record.project.imports.filter(pk__gt=record.pk).exclude(job__state=Job.State.DONE)
    taken = {upload for each in later.select_related("job") for upload in each.job.arguments["uploads"]}
    Upload.objects.filter(pk__in=set(record.job.arguments["uploads"]) - taken).delete()


@transaction.atomic
def give_up(record: Import) -> None:
    cancel(record.job_id)
    free_uploads(record)
    record.delete()
