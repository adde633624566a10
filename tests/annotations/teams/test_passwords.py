from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db.models import F
from django.utils import timezone
from starlette.testclient import TestClient

from annotations.accounts.attempts import PER_ACCOUNT, PER_PLACE, WINDOW
from annotations.accounts.passwords import start_reset
from annotations.models import FailedAttempt, PasswordReset, User
from tests.live_server import send_csrf_token

OLD, NEW = "plum tree harbour", "quiet lantern field"


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def zoe(project):
    user = User.objects.create_user("zoë", password=OLD)
    return project.memberships.create(user=user, role="annotator")


def visitor(address="192.0.2.1"):
    """A new browser. Its address is only what the application is told."""
    from victer_web.asgi import application

    return send_csrf_token(TestClient(application, base_url="http://localhost", client=(address, 1)))


def sign_in(client, password=OLD, **options):
    return client.post("/api/session/", json={"username": "zoë", "password": password}, **options)


def signed_in():
    sign_in(client := visitor()).raise_for_status()
    return client


def reset_link(owner, membership):
    return owner.post(f"/api/members/{membership.pk}/reset-link/")


def use(link, password=NEW, client=None):
    body = {"token": link.json()["path"].partition("#")[2], "password": password}
    return (client or visitor()).post("/api/reset/", json=body)


def test_a_change_needs_the_old_password_and_ends_other_sessions_and_their_sockets(zoe):
    here, elsewhere = signed_in(), signed_in()

    def change(current, password):
        return here.post("/api/session/password/", json={"current": current, "password": password})

    assert "not your current" in change("wrong", NEW).json()["detail"]
    assert "too short" in change(OLD, "short").json()["detail"]
    address = f"ws://localhost/ws/projects/{zoe.project_id}/jobs/"
    with elsewhere.websocket_connect(address, headers={"Origin": "http://localhost"}) as socket:
        assert change(OLD, NEW).status_code == 204
        assert socket.receive()["code"] == 4403
    assert [each.get("/api/projects/").status_code for each in (here, elsewhere)] == [200, 401]
    assert [sign_in(visitor(), each).status_code for each in (OLD, NEW)] == [400, 200]


def test_an_owners_link_resets_a_password_once(owner, zoe):
    before, replaced, link, browser = signed_in(), reset_link(owner, zoe), reset_link(owner, zoe), visitor()
    assert link.json()["path"].partition("#")[2] not in str(PasswordReset.objects.values().get())
    before.post("/api/tokens/", json={"name": "Script"}).raise_for_status()
    assert use(replaced).status_code == 400
    assert "too short" in use(link, "short").json()["detail"]
    assert use(link, client=browser).json()["user"]["username"] == "zoë"
    assert [each.get("/api/projects/").status_code for each in (browser, before)] == [200, 401]
    assert not zoe.user.tokens.exists()
    assert use(link, OLD).status_code == 400

    late = reset_link(owner, zoe)
    PasswordReset.objects.update(expires_at=timezone.now())
    assert use(late).status_code == 400


def test_an_owner_cannot_reset_an_account_that_leads_elsewhere(owner, zoe):
    made_before = reset_link(owner, zoe)
    other = zoe.user.projects.create(name="Hers")
    assert use(made_before).status_code == 400
    assert "victer reset-password" in reset_link(owner, zoe).json()["detail"]
    other.memberships.create(user=owner.user, role="reviewer")
    assert reset_link(owner, zoe).status_code == 403
    signed_in().delete(f"/api/projects/{other.pk}/").raise_for_status()
    assert reset_link(owner, zoe).status_code == 403
    assert (
        visitor().post("/api/reset/", json={"token": start_reset(zoe.user, None), "password": NEW}).is_success
    )

    other.delete()
    assert reset_link(owner, zoe).status_code == 201
    User.objects.filter(pk=zoe.user_id).update(is_superuser=True)
    assert reset_link(owner, zoe).status_code == 403


def test_guesses_from_one_place_run_out_even_when_made_at_once_and_shut_out_nobody_else(zoe):
    def guess(number):
        return sign_in(visitor(f"2001:db8::{number:x}"), "guess", headers={"X-Forwarded-For": str(number)})

    with ThreadPoolExecutor(4) as pool:
        answers = [each.status_code for each in pool.map(guess, range(PER_PLACE + 6))]
    assert set(answers) == {400, 429}
    answers += [guess(number).status_code for number in range(4)]
    assert answers.count(400) == PER_PLACE

    refused = sign_in(visitor("2001:db8::1"))
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_attempts")
    assert 0 < int(refused.headers["Retry-After"]) <= WINDOW.total_seconds()
    assert sign_in(visitor()).status_code == 200
    FailedAttempt.objects.update(at=F("at") - WINDOW)
    assert sign_in(visitor("2001:db8::1")).status_code == 200


def test_guesses_from_many_places_run_out_too_but_not_for_the_users_own_browser(zoe):
    own = signed_in()
    own.delete("/api/session/")
    for place in range(PER_ACCOUNT // PER_PLACE):
        client = visitor(f"198.51.100.{place}")
        assert {sign_in(client, "guess").status_code for _ in range(PER_PLACE)} == {400}
    assert sign_in(visitor("198.51.100.99")).status_code == 429
    assert sign_in(own).status_code == 200
