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


def test_a_closed_account_has_no_working_token(owner, stranger):
    secret = owner.post("/api/tokens/", json={"name": "Laptop"}).json()["secret"]
    owner.user.is_active = False
    owner.user.save()
    assert stranger.get("/api/projects/", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
