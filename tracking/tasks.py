"""The jobs that need the engine. Each imports it on first use, so the media worker never does."""

from annotations.jobs.lease import Lease, job_task
from annotations.models import Job


@job_task(Job.Kind.CHECK_FACE)
def check_face(lease: Lease) -> None:
    from tracking import face_checks

    face_checks.check_face(lease)


@job_task(Job.Kind.TRACK)
def track(lease: Lease) -> None:
    lease.progress("Loading the models", 0)
    from tracking import predictions

    predictions.predict(lease)


@job_task(Job.Kind.SPREAD_ANSWER)
def spread_answer(lease: Lease) -> None:
    from tracking.review import spreading

    spreading.spread_answer(lease)


@job_task(Job.Kind.CHOOSE_QUESTIONS)
def choose_questions(lease: Lease) -> None:
    from tracking.review import spreading

    spreading.choose_questions(lease)


@job_task(Job.Kind.COMPARE_FACES)
def compare_faces(lease: Lease) -> None:
    from tracking import face_comparisons

    face_comparisons.compare_faces(lease)


@job_task(Job.Kind.ANALYSE)
def analyse(lease: Lease) -> None:
    lease.give_way_to(Job.Kind.TRACK)
    lease.progress("Loading the models", 0)
    from tracking.discovery import finding

    finding.find_groups(lease)


@job_task(Job.Kind.EXPORT)
def export(lease: Lease) -> None:
    from tracking.exports import writing

    writing.write_export(lease)


@job_task(Job.Kind.IMPORT)
def import_files(lease: Lease) -> None:
    from tracking.imports import reading

    reading.read_import(lease)
