from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from annotations.models import Invitation, Member, User

ACCOUNT = {"username": "zoë", "password": "plum tree harbour"}


def invite(owner, project, role="annotator", **more):
    link = owner.post("/api/invitations/", json={"project": project.pk, "role": role, **more}).json()["path"]
    return {"token": link.partition("#")[2]}


def role_in(client, project):
    return client.get(f"/api/projects/{project.pk}/").json().get("role")


def test_a_link_makes_an_account_in_the_project_once(owner, project, stranger, visit):
    link = invite(owner, project)
    assert link["token"] not in str(Invitation.objects.values().get())
    about = stranger.post("/api/join/about/", json=link).json()
    assert about == {"project": project.pk, "project_name": "Film", "role": "annotator", "author": "owner"}

    for change, cause in [({"password": "short"}, "too short"), ({"username": "OWNER"}, "already")]:
        assert cause in stranger.post("/api/join/account/", json=link | ACCOUNT | change).json()["detail"]
    assert stranger.post("/api/join/account/", json=link | ACCOUNT).status_code == 201
    assert role_in(stranger, project) == "annotator"
    assert not User.objects.get(username="zoë").is_superuser

    again = visit().post("/api/join/account/", json=link | ACCOUNT | {"username": "late"})
    assert "Ask for a new one" in again.json()["detail"]
    assert not User.objects.filter(username="late").exists()


def test_a_link_for_several_is_not_used_up_by_members_and_changes_no_role(owner, project, visit):
    link = invite(owner, project, "viewer", uses_left=2)
    clients = [owner, visit("one"), visit("two"), visit("three")]
    assert [each.post("/api/join/", json=link).status_code for each in clients] == [204, 204, 204, 400]
    assert [role_in(each, project) for each in clients] == ["owner", "viewer", "viewer", None]


def test_a_link_dies_with_time_withdrawal_its_authors_rights_or_its_project(owner, member, project, outsider):
    partner = member("partner", "owner")
    endings = [
        lambda: Invitation.objects.update(expires_at=timezone.now()),
        lambda: owner.delete(f"/api/invitations/{Invitation.objects.first().pk}/"),
        lambda: owner.patch(f"/api/members/{partner.user.memberships.get().pk}/", json={"role": "reviewer"}),
        lambda: owner.delete(f"/api/projects/{project.pk}/"),
    ]
    for author, end in zip([partner, partner, partner, owner], endings, strict=True):
        link = invite(author, project)
        end()
        assert outsider.post("/api/join/", json=link).status_code == 400


def test_anyone_can_leave_but_the_last_owner(owner, member, project):
    viewer = member("viewer", "viewer")
    theirs, own = (f"/api/members/{each.user.memberships.get().pk}/" for each in (viewer, owner))
    for refused in (owner.delete(own), owner.patch(own, json={"role": "viewer"})):
        assert "needs an owner" in refused.json()["detail"]
    assert viewer.patch(theirs, json={"role": "owner"}).status_code == 403
    assert viewer.delete(theirs).status_code == 204
    assert role_in(viewer, project) is None


def test_a_role_holds_in_its_own_project_alone(member, video, admiral):
    viewer = member("viewer", "viewer")
    own = viewer.post("/api/projects/", json={"name": "Mine"}).json()
    assert own["role"] == "owner"
    refused = viewer.post("/api/characters/", json={"project": own["id"], "name": "Spy", "video": video.pk})
    assert refused.json()["code"] == "forbidden"
    assert viewer.delete(f"/api/characters/{admiral.pk}/").status_code == 403


def test_members_from_before_there_were_roles_are_owners(transactional_db):
    first = ("annotations", "0001_initial")
    executor = MigrationExecutor(connection)
    executor.migrate([first])
    old = executor.loader.project_state(first).apps
    project = old.get_model("annotations", "Project").objects.create(name="Film")
    for name in ("one", "two"):
        project.members.add(old.get_model("annotations", "User").objects.create(username=name))

    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert list(Member.objects.values_list("role", "project__binned_at")) == [("owner", None)] * 2
