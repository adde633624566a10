"""What a job is about: the row, of whichever model, that points at it."""

from functools import cache

from django.db.models import Model, OneToOneRel, QuerySet

from annotations.models import Job, Video


@cache
def _links() -> list[OneToOneRel]:
    return [link for link in Job._meta.related_objects if isinstance(link, OneToOneRel)]


def with_subjects(jobs: QuerySet[Job], *fields: str) -> QuerySet[Job]:
    """Reads `fields`, and what the functions below need. Whole subjects would slow a long queue."""
    subjects = {link.name: {field.name for field in link.related_model._meta.fields} for link in _links()}
    videos = [f"{path}__video" for path in subjects if "video" in subjects[path]]
    own = (
        f"{path}__{name}" for path in subjects for name in subjects[path] & {"job", "name", "key", "video"}
    )
    return jobs.select_related(*subjects, *videos).only(*fields, *own, *(f"{path}__name" for path in videos))


def subject_of(job: Job) -> Model | None:
    return next((getattr(job, link.name) for link in _links() if hasattr(job, link.name)), None)


def video_of(job: Job) -> Video | None:
    subject = subject_of(job)
    return subject if isinstance(subject, Video) else getattr(subject, "video", None)


def obstacle_to_retry(job: Job) -> str | None:
    if job.state not in Job.STOPPED:
        return "Only a job that failed or was cancelled can be tried again."
    subject = subject_of(job)
    if subject is None and job.kind != Job.Kind.COMPARE_FACES:
        return "What this job was for is no longer there."
    if isinstance(subject, Video) and not subject.original.exists():
        return f"The file of {subject.name} was not kept. Upload it again."
    return None
