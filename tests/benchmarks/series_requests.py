"""Prints the requests that pages make in each series, with the number of queries that each takes."""

import json

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.benchmarks.series import SIZES

WHOLE = "page_size=1000"


def of_the_account():
    return {
        "The session": "session/",
        "Projects": f"projects/?{WHOLE}",
        "Your queue": f"assignments/queue/?{WHOLE}",
        "Unfinished jobs": f"jobs/?{WHOLE}",
        "Ended jobs": "jobs/?ended=true&page_size=50",
        "Workers": f"workers/?{WHOLE}",
        "Binned projects": f"bin/projects/?{WHOLE}",
        "Binned videos": f"bin/videos/?{WHOLE}",
        "Tokens": f"tokens/?{WHOLE}",
        "Methods and their settings": "methods/",
        "Formats": "formats/",
        "All runs, a page of 100": "runs/",
    }


def of_the_project(project):
    own, listed = f"projects/{project.pk}", f"project={project.pk}&{WHOLE}"
    a, b, c = project.characters.all()[:3]
    return {
        "The project": f"{own}/",
        "Its videos": f"videos/?{listed}",
        "Its characters and faces": f"characters/?{listed}",
        "Its analyses": f"discoveries/?{listed}",
        "Its members": f"members/?{listed}",
        "Its invitations": f"invitations/?{listed}",
        "Its assignments": f"assignments/?{listed}",
        "Its exports": f"exports/?{listed}",
        "Its imports": f"imports/?{listed}",
        "Videos for a dataset": f"exports/candidates/?project={project.pk}&labels=predictions",
        "Progress": f"{own}/overview/?reveal=true",
        "Methods": f"{own}/comparison/?reveal=true",
        "Screen time": f"{own}/screen-time/",
        "Screen time as CSV": f"{own}/screen-time/csv/",
        "Together": f"{own}/together/",
        "Search, two without a third": f"{own}/search/?present={a.pk}&present={b.pk}&absent={c.pk}",
        "What a lead has": f"characters/{a.pk}/belongings/",
        "A face": f"faces/{a.faces.first().pk}/",
        "A portrait": f"faces/{a.faces.first().pk}/portrait/",
    }


def of_the_workspace(video):
    own, listed, truth = f"videos/{video.pk}", f"video={video.pk}&{WHOLE}", f"timelines/{video.truth.pk}"
    run = video.runs.exclude(corrections=None).get()
    return {
        "A video": f"{own}/",
        "Its poster": f"{own}/poster/",
        "Its timestamps": f"{own}/timestamps/",
        "Its cast": f"characters/?{listed}",
        "Its runs": f"runs/?{listed}",
        "Its analysis": f"discoveries/?{listed}",
        "Its groups of faces": f"groups/?{listed}",
        "Its annotators": f"assignments/?{listed}",
        "Their agreement": f"{own}/agreement/",
        "Its cuts": f"{own}/cuts/",
        "Its timelines": f"{own}/timelines/",
        "A timeline": f"{truth}/",
        "Its changes": f"{truth}/changes/?since=1",
        "Its history": f"{truth}/history/",
        "Its standing": f"{truth}/standing/",
        "Its comments": f"comments/?timeline={video.truth.pk}&{WHOLE}",
        "A job": f"jobs/{run.job_id}/",
        "A run's score": f"timelines/{run.timeline_id}/score/",
        "Its disagreements": f"timelines/{run.timeline_id}/disagreements/",
        "Its correction": f"corrections/{run.corrections.get().pk}/",
    }


def counted(path, ask):
    """The first time may fill caches."""
    ask()
    with CaptureQueriesContext(connection) as queries:
        ask()
    return {"path": path, "queries": len(queries)}


def requests(project):
    from annotations.jobs.consumer import JobConsumer
    from annotations.timeline_feed import TimelineConsumer

    client = Client(headers={"host": "localhost"})
    client.force_login(project.memberships.get(role="owner").user)
    video = project.videos.all()[1]

    def request(path):
        def ask():
            assert client.get(path).status_code == 200, path

        return counted(path, ask)

    def socket(path, consumer, pk):
        return counted(path.format(pk), lambda: consumer.read({pk}))

    paths = of_the_account() | of_the_project(project) | of_the_workspace(video)
    return {name: request(f"/api/{path}") for name, path in paths.items()} | {
        "The jobs' websocket": socket("/ws/projects/{}/jobs/", JobConsumer, project.pk),
        "A timeline's websocket": socket("/ws/timelines/{}/", TimelineConsumer, video.truth.pk),
    }


if __name__ == "__main__":
    django.setup()
    from annotations.models import Project

    call_command("migrate", verbosity=0)
    print(json.dumps({name: requests(Project.objects.get(name=name)) for name in SIZES}))
