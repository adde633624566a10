from concurrent.futures import ThreadPoolExecutor

import pytest

from annotations.accounts.first_account import first_account_token
from annotations.models import Project, User

ACCOUNT = {"username": "zoë", "password": " plum tree harbour "}


def create_account(client, **changes):
    return client.post("/api/first-account/", json={**ACCOUNT, **changes})


def test_the_first_account_is_signed_in_and_owns_what_the_server_made(stranger):
    Project.objects.create(name="Sample")
    assert stranger.get("/api/session/").json() == {"user": None, "needs_first_account": True}

    response = create_account(stranger, token=first_account_token())

    assert response.json()["user"]["username"] == "zoë"
    assert not response.json()["needs_first_account"]
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert [project["name"] for project in stranger.get("/api/projects/").json()["results"]] == ["Sample"]


def test_the_link_makes_one_account_even_when_used_by_several_at_once(visit):
    token, clients = first_account_token(), [visit() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        tries = [
            pool.submit(create_account, each, token=token, username=f"u{n}") for n, each in enumerate(clients)
        ]
    assert sorted(each.result().status_code for each in tries) == [201, 400, 400, 400]

    User.objects.get().delete()
    assert create_account(visit(), token=token).status_code == 400


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"token": "wrong"}, "link"), ({"password": "short"}, "too short"), ({"username": "a b"}, "Username")],
)
def test_a_refused_try_leaves_the_link_usable(stranger, changes, cause):
    token = first_account_token()
    assert cause in create_account(stranger, **{"token": token, **changes}).json()["detail"]
    assert create_account(stranger, token=token).status_code == 201


def test_signing_in_needs_the_password_and_the_csrf_token(stranger):
    User.objects.create_user(**ACCOUNT)
    assert stranger.post("/api/session/", json={**ACCOUNT, "password": "wrong"}).status_code == 400
    assert stranger.post("/api/session/", json=ACCOUNT, headers={"X-CSRFToken": ""}).status_code == 403
    assert stranger.get("/api/projects/").status_code == 401

    assert stranger.post("/api/session/", json=ACCOUNT).status_code == 200
    assert stranger.get("/api/projects/").status_code == 200
    assert stranger.delete("/api/session/").status_code == 204
    assert stranger.get("/api/projects/").status_code == 401
