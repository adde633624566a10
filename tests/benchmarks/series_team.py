"""What a team leaves in a series: members, assignments, comments, exports, a bin and a queue of runs."""

from itertools import cycle

ANNOTATORS, COMMENTS, EDITS = 3, 5, 10


def share_of(videos):
    """How many members, exports, imports and binned things go with this many videos."""
    return max(videos // 25, 1)


def add_teamwork(owner, videos, spare):
    """`spare` go to the bin."""
    from tracking.review.correcting import start_correction

    project, count = videos[0].project, share_of(len(videos))
    team = add_members(owner, project, ANNOTATORS + count)
    hand_in(videos, team)
    mark_independently(videos[1::10], team[:ANNOTATORS])
    add_history(videos[1].truth, cycle(team), EDITS * count)
    for video in videos[1::25]:
        start_correction(video.runs.first(), owner)
    add_files(owner, videos, count)
    fill_bin(owner, spare)


def add_members(owner, project, count):
    from annotations.accounts.invitations import invite
    from annotations.accounts.tokens import create_token
    from annotations.models import User

    team = [User.objects.create(username=f"{project.name}-{n}") for n in range(count)]
    for user in team:
        project.memberships.create(user=user, role="annotator")
        invite(project, owner, "annotator")
        create_token(owner, "Script")
    return team


def hand_in(videos, team):
    """Every video is assigned, and those that are marked wait for the owner's review."""
    for video, annotator in zip(videos, cycle(team)):
        truth = video.truth
        truth.annotator = annotator
        if truth.version:
            truth.status = "submitted"
            truth.handovers.create(status=truth.status, version=truth.version, author=annotator)
            for frame in range(COMMENTS):
                truth.comments.create(frame=frame, text="Is this the same person?", author=annotator)
        truth.save()


def mark_independently(videos, annotators):
    from annotations.teamwork.settling import settle_from

    for video in videos:
        truth = video.truth
        for annotator in annotators:
            own = video.timelines.create(kind="annotation", annotator=annotator)
            settle_from(own, annotator, [truth], "Mark")
        video.timelines.filter(kind="annotation").update(status="submitted")


def add_history(truth, authors, count):
    from annotations.editing import Draft, apply_edit

    for frame in range(count):
        apply_edit(truth, None, Draft("Move a slot", [], []))
        truth.comments.create(frame=frame, text="Starts too late.", author=next(authors))


def add_files(owner, videos, count):
    """Their rows alone, which is all that a list reads."""
    from annotations.jobs.control import finished_job
    from tracking.exports.starting import start_archive, start_dataset, start_reel

    project = videos[0].project
    for _ in range(count):
        start_dataset(project, owner, labels="predictions")
        start_reel(project, owner, [(video.pk, 0, 50) for video in videos[::5]], "reel", False)
        project.imports.create(author=owner, job=finished_job(project, "import"), summary="25 videos")
    start_archive(project, owner)
    project.exports.update(size=10**6)


def fill_bin(owner, videos):
    from annotations.bin import bin_project, bin_video

    for video in videos:
        bin_video(video)
        bin_project(owner.projects.create(name="A trial"))


def add_waiting_runs(videos):
    """As just after a run on every video was asked for."""
    from tracking.engine.settings import RunSettings
    from tracking.runs import start_run

    for video in videos:
        start_run(video, RunSettings())
