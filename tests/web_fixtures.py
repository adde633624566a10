"""A standing project with an owner and a teammate, an outsider, and a stranger who is not signed in.

Each is a client of the real ASGI application. Jobs wait until a test calls `work()`.
"""

import numpy as np
import pytest
from django.test import Client
from starlette.testclient import TestClient

from tests.live_server import send_csrf_token
from tests.support.videos import encode, numbered_video
from tests.web_helpers import admiral_photo, pilot_photo


@pytest.fixture
def media(transactional_db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    return settings.MEDIA_ROOT


@pytest.fixture
def visit(media, settings, django_user_model):
    """Makes a client that is signed in under the given name, or not at all."""
    from victer_web.asgi import application

    def make(username=None):
        client = TestClient(application, base_url="http://localhost")
        if username:
            client.user, _ = django_user_model.objects.get_or_create(username=username)
            signed_in = Client()
            signed_in.force_login(client.user)
            cookie = signed_in.cookies[settings.SESSION_COOKIE_NAME]
            client.cookies.set(cookie.key, cookie.value, domain="localhost.local")
        return send_csrf_token(client)

    return make


@pytest.fixture
def owner(visit):
    return visit("owner")


@pytest.fixture
def teammate(visit, project):
    client = visit("teammate")
    project.members.add(client.user)
    return client


@pytest.fixture
def member(visit, project):
    """Makes a client that is in the project under the given name and role."""

    def make(username, role):
        client = visit(username)
        project.memberships.create(user=client.user, role=role)
        return client

    return make


@pytest.fixture
def outsider(visit, owner):
    return visit("outsider")


@pytest.fixture
def stranger(visit):
    return visit()


@pytest.fixture
def project(owner):
    return owner.user.projects.create(name="Film")


@pytest.fixture
def admiral(project):
    return project.characters.create(name="Admiral", colour=0)


@pytest.fixture
def pilot(project, admiral):
    return project.characters.create(name="Pilot", colour=1)


@pytest.fixture
def work(media):
    """Does every waiting job here and now, through its real task.

    The jobs that nobody asked for are left waiting, unless the test wants `everything`.
    """
    from annotations.models import Job
    from victer_web.celery import app

    app.loader.import_default_modules()

    def run(everything=False):
        unasked = [] if everything else [Job.Kind.ANALYSE, Job.Kind.COMPARE_FACES]
        while jobs := Job.objects.filter(state="queued").exclude(kind__in=unasked).order_by("pk"):
            for job in jobs:
                app.tasks[job.kind].apply([job.pk], throw=True)

    return run


@pytest.fixture(scope="session")
def numbered_file(tmp_path_factory):
    """50 frames at 25 fps."""
    return numbered_video(tmp_path_factory.mktemp("videos") / "numbered.mp4")


@pytest.fixture
def ready_video(project, work):
    """Adds a file to the project and prepares it."""
    from annotations.videos import add_video

    def add(file):
        video = add_video(project, file.name, file)
        work()
        return project.videos.get(pk=video.pk)

    return add


@pytest.fixture
def video(ready_video, numbered_file):
    return ready_video(numbered_file)


@pytest.fixture(scope="session")
def scenes_file(tmp_path_factory):
    """Four shots of 12 frames: the admiral, the pilot, both, and the admiral again."""
    admiral, pilot = admiral_photo(), pilot_photo()
    shots = [(admiral, 30), (200, pilot), (pilot, admiral), (120, admiral)]
    frames = [np.hstack([np.broadcast_to(np.uint8(half), pilot.shape) for half in shot]) for shot in shots]
    return encode(tmp_path_factory.mktemp("videos") / "scenes.mp4", np.repeat(frames, 12, 0), rate=24)
