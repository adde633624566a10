"""A standing project with an owner and a teammate, an outsider, and a stranger who is not signed in.

Each is a client of the real ASGI application. Jobs wait until a test calls `work()`.
"""

import pytest
from django.test import Client
from starlette.testclient import TestClient

from tests.live_server import send_csrf_token
from tests.support.videos import numbered_video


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
    """Does every waiting job here and now, through its real task."""
    from annotations.models import Job
    from victer_web.celery import app

    app.loader.import_default_modules()

    def run():
        for job in Job.objects.filter(state="queued").order_by("pk"):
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
