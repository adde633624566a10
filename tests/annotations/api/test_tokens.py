from annotations.models import Token


def test_a_token_acts_as_its_user_until_it_is_revoked(owner, project, stranger):
    made = owner.post("/api/tokens/", json={"name": "Laptop"}).json()
    bearer = {"Authorization": f"Bearer {made['secret']}", "X-CSRFToken": "none"}
    assert made["secret"] not in str(Token.objects.values().get()) + owner.get("/api/tokens/").text

    assert stranger.patch(f"/api/projects/{project.pk}/", json={"name": "Sequel"}, headers=bearer).is_success
    assert owner.get("/api/tokens/").json()["results"][0]["used_on"]
    assert stranger.post("/api/tokens/", json={"name": "Another"}, headers=bearer).status_code == 401

    owner.delete(f"/api/tokens/{made['id']}/")
    refusal = stranger.get("/api/projects/", headers=bearer)
    assert (refusal.status_code, refusal.json()["code"]) == (401, "not_authenticated")


def test_a_token_leads_to_no_password_and_no_session(owner, project, member, outsider, stranger):
    stranger.headers["Authorization"] = (
        f"Bearer {owner.post('/api/tokens/', json={'name': 'A'}).json()['secret']}"
    )
    helper = f"/api/members/{member('helper', 'viewer').user.memberships.get().pk}/"
    theirs = {"project": outsider.user.projects.create(name="Theirs").pk, "role": "viewer"}
    invitation = outsider.post("/api/invitations/", json=theirs).json()["path"].partition("#")[2]

    for role, statuses in [("reviewer", (201, 200)), ("owner", (403, 403))]:
        invited = stranger.post("/api/invitations/", json={"project": project.pk, "role": role})
        assert (invited.status_code, stranger.patch(helper, json={"role": role}).status_code) == statuses
    for path in ("/api/join/", "/api/session/password/", f"{helper}reset-link/"):
        assert stranger.post(path, json={"token": invitation}).status_code == 401, path
    assert stranger.get("/api/tokens/").status_code == 401
    assert "victer_session" not in stranger.cookies


def test_a_closed_account_has_no_working_token(owner, stranger):
    secret = owner.post("/api/tokens/", json={"name": "Laptop"}).json()["secret"]
    owner.user.is_active = False
    owner.user.save()
    assert stranger.get("/api/projects/", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
