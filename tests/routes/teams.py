from django.utils import timezone

from annotations.accounts.invitations import invite
from annotations.jobs.control import finished_job
from annotations.models import Job, User


def bare_video(project, **fields):
    video = project.videos.create(
        name="other.mp4", frames=50, duration=2, job=finished_job(project, Job.Kind.PREPARE_VIDEO), **fields
    )
    video.timelines.create(kind="truth").stretches.create(state="done", start=0, end=50)
    return video


def requests(world):
    project, user, mine = world.project, world.teammate.user, {"params": {"project": world.project.pk}}
    guest = project.memberships.create(user=User.objects.create(username="guest"), role="annotator")
    invite(project, user, "viewer")
    handed_in, shared = (bare_video(project) for _ in range(2))
    for video in (handed_in, shared):
        video.folder.mkdir()
        (video.folder / video.TIMESTAMPS).hardlink_to(world.video.folder / video.TIMESTAMPS)
    annotation = shared.timelines.create(kind="annotation", annotator=guest.user, status="submitted")
    truth = handed_in.truth
    comment = truth.comments.create(frame=0, text="Who is this?", author=user)
    videos = [bare_video(project, binned_at=timezone.now()) for _ in range(2)]
    projects = [user.projects.create(name="Old", binned_at=timezone.now()) for _ in range(2)]
    return [
        ("GET members/", None, mine),
        ("GET invitations/", None, mine),
        ("POST invitations/", None, {"json": {"project": project.pk, "role": "viewer"}}),
        ("DELETE invitations/{id}/", project.invitations.get().pk, {}),
        ("GET assignments/", None, mine),
        ("GET timelines/{id}/standing/", truth.pk, {}),
        ("POST timelines/{id}/standing/", truth.pk, {"json": {"move": "submit", "version": 0}}),
        ("POST assignments/", None, {"json": {"videos": [handed_in.pk], "annotators": [guest.user_id]}}),
        ("GET comments/", None, {"params": {"timeline": truth.pk}}),
        ("POST comments/", None, {"json": {"timeline": truth.pk, "frame": 3, "text": "Too early."}}),
        ("PATCH comments/{id}/", comment.pk, {"json": {"resolved": True}}),
        ("DELETE comments/{id}/", comment.pk, {}),
        ("GET videos/{id}/agreement/", shared.pk, {}),
        ("POST timelines/{id}/settle/", shared.truth.pk, {}),
        ("DELETE assignments/{id}/", annotation.pk, {}),
        ("POST members/{id}/reset-link/", guest.pk, {}),
        ("PATCH members/{id}/", guest.pk, {"json": {"role": "viewer"}}),
        ("DELETE members/{id}/", guest.pk, {}),
        ("POST bin/videos/{id}/restore/", videos[0].pk, {}),
        ("DELETE bin/videos/{id}/", videos[1].pk, {}),
        ("POST bin/projects/{id}/restore/", projects[0].pk, {}),
        ("DELETE bin/projects/{id}/", projects[1].pk, {}),
    ]
