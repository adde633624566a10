"""The jobs that need the engine. Each imports its models on first use, so other workers never do."""

from annotations.jobs.lease import Lease, job_task
from annotations.models import Job
from tracking.engine.crew import shared_with
from tracking.sharing import Leader, help_with


@job_task(Job.Kind.CHECK_FACE)
def check_face(lease: Lease) -> None:
    from tracking import face_checks

    face_checks.check_face(lease)


@job_task(Job.Kind.TRACK)
def track(lease: Lease) -> None:
    lease.progress("Loading the models", 0)
    from tracking import predictions

    with shared_with(Leader(lease)):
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

    with shared_with(Leader(lease)):
        finding.find_groups(lease)


@job_task(Job.Kind.HELP)
def help_out(lease: Lease) -> None:
    lease.progress("Loading the models", 0)
    from tracking import predictions
    from tracking.discovery import finding

    leader = lease.job.leader
    assert leader
    if leader.kind == Job.Kind.TRACK:
        help_with(lease, lambda: predictions.result_of(leader.run, lease))
    else:
        help_with(lease, lambda: finding.help_to_analyse(leader.discovery.video, lease))


@job_task(Job.Kind.EXPORT)
def export(lease: Lease) -> None:
    from tracking.exports import writing

    writing.write_export(lease)


@job_task(Job.Kind.IMPORT)
def import_files(lease: Lease) -> None:
    from tracking.imports import reading

    reading.read_import(lease)
