"""What a job is about: the row, of whichever model, that points at it."""

from django.db.models import JSONField, Model, OneToOneRel, QuerySet

from annotations.models import Job, Video


def _links() -> list[OneToOneRel]:
    return [link for link in Job._meta.related_objects if isinstance(link, OneToOneRel)]


def with_subjects(jobs: QuerySet[Job]) -> QuerySet[Job]:
    """Lets `subject_of` and `video_of` do without queries of their own."""
    with_videos = (f"{link.name}__video" for link in _links() if hasattr(link.related_model, "video_id"))
    # Decoding these, which no list shows, would take a fifth of a long queue's time.
    documents = (
        f"{link.name}__{field.name}"
        for link in _links()
        for field in link.related_model._meta.fields
        if isinstance(field, JSONField)
    )
    return jobs.select_related(*(link.name for link in _links()), *with_videos).defer(*documents)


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
