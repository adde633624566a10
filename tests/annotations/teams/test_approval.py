import pytest

from tests.support.teams import assign, mark, move, slots_in
from tracking.review.models import Correction


@pytest.fixture
def ann(member):
    return member("ann", "annotator")


@pytest.fixture
def reviewer(member):
    return member("rita", "reviewer")


def test_work_goes_from_a_queue_through_comments_to_approval(ann, reviewer, member, video, admiral):
    [truth], other = assign(reviewer, video, ann), member("bob", "annotator")
    assert truth == f"/api/timelines/{video.truth.pk}/"
    assert "ann's to mark" in mark(other, truth, (admiral, 0, 5)).json()["detail"]
    assert move(other, truth, "submit").status_code == 403
    assert mark(ann, truth, (admiral, 0, 10)).is_success
    assert "Nothing is marked as done" in move(ann, truth, "submit").json()["detail"]
    mark(ann, truth, done=(0, 40))

    assert move(ann, truth, "submit").json()["moves"] == ["withdraw"]
    assert mark(ann, truth, (admiral, 20, 25)).status_code == 423
    assert move(ann, truth, "approve").status_code == 403
    assert move(ann, truth, "withdraw").json()["locked"] == ""
    move(ann, truth, "submit")
    assert "Say what to change" in move(reviewer, truth, "send_back").json()["detail"]
    pinned = {"timeline": video.truth.pk, "frame": 22, "text": "She is back here."}
    assert reviewer.post("/api/comments/", json=pinned | {"frame": 50}).status_code == 400
    comment = f"/api/comments/{reviewer.post('/api/comments/', json=pinned).json()['id']}/"
    assert move(reviewer, truth, "send_back").is_success

    [[row], [], []] = (
        each.get("/api/assignments/queue/").json()["results"] for each in (ann, other, reviewer)
    )
    assert (row["annotator"]["username"], row["status"]) == ("ann", "sent_back")
    assert (row["done_frames"], row["open_comments"]) == (40, 1)
    assert ann.delete(comment).status_code == 403
    assert ann.patch(comment, json={"resolved": True}).json()["resolved"]
    mark(ann, truth, (admiral, 20, 25))
    move(ann, truth, "submit")
    assert move(reviewer, truth, "approve", version=2).status_code == 409
    log = move(reviewer, truth, "approve", message="Good.").json()["handovers"]
    assert [(each["status"], each["author"]) for each in log[:3]] == [
        ("approved", "rita"),
        ("submitted", "ann"),
        ("sent_back", "rita"),
    ]


def test_nothing_changes_an_approved_timeline_until_it_is_reopened(owner, video, admiral, pilot):
    truth = f"/api/timelines/{video.truth.pk}/"
    prediction, correction = (video.timelines.create(kind=kind) for kind in ("prediction", "correction"))
    prediction.slots.create(character=pilot, start=0, end=9)
    Correction.objects.create(timeline=correction)
    mark(owner, truth, (admiral, 0, 10), done=(0, 50))
    move(owner, truth, "approve").raise_for_status()
    table = {"files": ("0.csv", b"start,end\n1,2\n")}
    writes = {
        "edit": lambda: mark(owner, truth, (admiral, 20, 25)),
        "start from a run": lambda: owner.post(f"{truth}start-from/", json={"prediction": prediction.pk}),
        "restore": lambda: owner.post(f"{truth}restore/", json={"version": 0}),
        "import": lambda: owner.post(f"{truth}import/", files=table),
        "cut": lambda: mark(owner, truth, add_cuts=[7]),
        "cut elsewhere": lambda: mark(owner, f"/api/timelines/{correction.pk}/", add_cuts=[8]),
        "promote": lambda: owner.post(f"/api/corrections/{correction.pk}/promote/"),
        "merge": lambda: owner.post(f"/api/characters/{admiral.pk}/merge/", json={"into": pilot.pk}),
        "delete": lambda: owner.delete(f"/api/characters/{admiral.pk}/"),
    }

    def stored():
        return [owner.get(url).json() for url in (truth, "/api/characters/", f"/api/videos/{video.pk}/cuts/")]

    before = stored()
    for name, write in writes.items():
        answer = write()
        assert (answer.status_code, answer.json()["code"]) == (423, "locked"), name
    assert stored() == before
    assert mark(owner, f"/api/timelines/{correction.pk}/", (pilot, 0, 5)).is_success

    owner.delete(f"/api/videos/{video.pk}/")
    assert "bin" in writes["delete"]().json()["detail"]
    owner.post(f"/api/bin/videos/{video.pk}/restore/")
    move(owner, truth, "reopen").raise_for_status()
    assert [name for name, write in list(writes.items())[:-1] if not write().is_success] == []


def test_someone_who_leaves_frees_their_videos_and_their_marks_stay(owner, ann, member, video, admiral):
    viewer = member("vic", "viewer")
    body = {"videos": [video.pk], "annotators": [viewer.user.pk]}
    assert owner.post("/api/assignments/", json=body).status_code == 400
    [truth] = assign(owner, video, ann)
    mark(ann, truth, (admiral, 0, 10))
    ann.delete(f"/api/members/{ann.user.memberships.get().pk}/").raise_for_status()
    assert owner.get("/api/assignments/").json()["results"] == []
    assert slots_in(viewer, truth) == [(admiral.pk, 0, 10)]
