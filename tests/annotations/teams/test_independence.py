import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.datasets import exported
from tests.support.teams import assign, mark, move, slots_in
from tests.web_helpers import slot

READS = ("", "changes/?since=0", "history/", "export/", "standing/")


@pytest.fixture
def ann(member):
    return member("ann", "annotator")


@pytest.fixture
def bob(member):
    return member("bob", "annotator")


def sees(client, timeline):
    number = timeline.split("/")[-2]
    urls = [*(timeline + each for each in READS), f"/api/comments/?timeline={number}"]
    answers = {client.get(url).status_code == 200 for url in urls}
    try:
        with client.websocket_connect(
            f"ws://localhost/ws/timelines/{number}/", headers={"Origin": "http://localhost"}
        ):
            answers.add(True)
    except WebSocketDisconnect:
        answers.add(False)
    [answer] = answers
    return answer


def test_annotators_see_no_one_elses_marks_until_both_have_submitted(owner, ann, bob, member, video, admiral):
    viewer, truth = member("vic", "viewer"), f"/api/timelines/{video.truth.pk}/"
    anns, bobs = assign(owner, video, ann, bob)
    for client, own in [(ann, anns), (bob, bobs)]:
        mark(client, own, (admiral, 0, 10), done=(0, 50)).raise_for_status()

    def sight():
        return [[sees(client, each) for each in (anns, bobs, truth)] for client in (ann, bob, viewer, owner)]

    assert sight() == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert bob.get(f"{bobs}score/").status_code == 404
    assert mark(owner, anns, (admiral, 20, 30)).status_code == 423
    move(ann, anns, "submit").raise_for_status()
    assert sight() == [[1, 0, 1], [0, 1, 0], [1, 0, 1], [1, 1, 1]]
    assert move(ann, anns, "withdraw").status_code == 403
    assert "reviewer settles" in mark(ann, truth, (admiral, 0, 10)).json()["detail"]
    mark(owner, truth, done=(0, 50)).raise_for_status()
    for early in (owner.post(f"{truth}settle/"), move(owner, truth, "approve")):
        assert "bob has yet to submit" in early.json()["detail"]
    move(bob, bobs, "submit").raise_for_status()
    assert sight() == [[1, 1, 1]] * 4


def test_agreement_is_shown_and_differences_are_settled_into_the_one_truth(
    owner, ann, bob, video, admiral, pilot
):
    truth, (anns, bobs) = f"/api/timelines/{video.truth.pk}/", assign(owner, video, ann, bob)
    mark(
        ann, anns, slot(admiral, 0, 20) | {"note": "Hat", "tags": ["speaking"]}, (pilot, 42, 48), done=(0, 50)
    )
    mark(bob, bobs, (admiral, 10, 30), done=(0, 50), unsure=(40, 50), blind=False)
    for client, own in [(ann, anns), (bob, bobs)]:
        assert owner.get(f"/api/videos/{video.pk}/agreement/").json() == []
        move(client, own, "submit").raise_for_status()

    # Of 40 frames, each marks half, and they agree on half: as chance would have it.
    [pair] = owner.get(f"/api/videos/{video.pk}/agreement/").json()
    assert (pair["annotators"], pair["frames"], pair["iou"], pair["kappa"]) == (["ann", "bob"], 40, 1 / 3, 0)
    assert (slots_in(owner, truth), owner.get(f"{truth}standing/").json()["moves"]) == ([], [])
    owner.post(f"{truth}settle/").raise_for_status()
    assert slots_in(owner, truth) == [(admiral.pk, 10, 20), (pilot.pk, 42, 48)]
    assert owner.get(truth).json()["slots"][0].items() >= {"note": "Hat", "tags": ["speaking"]}.items()
    score = owner.get(f"{anns}score/").json()
    assert (score["counted_frames"], score["truth_origin"]) == (50, "sighted")

    assert owner.post(f"/api/characters/{pilot.pk}/merge/", json={"into": admiral.pk}).is_success
    assert slots_in(ann, anns) == [(admiral.pk, 0, 20), (admiral.pk, 42, 48)]
    move(owner, truth, "approve").raise_for_status()
    assert move(owner, anns, "send_back", message="Again").status_code == 403
    assert owner.delete(anns.replace("timelines", "assignments")).status_code == 423
    assert video.timelines.filter(kind="truth").count() == 1


def test_whoever_had_the_ground_truth_carries_on_when_a_second_annotator_comes(
    owner, ann, bob, video, admiral, work
):
    [truth] = assign(owner, video, ann)
    mark(ann, truth, (admiral, 0, 10), (admiral, 30, 40), done=(0, 20))
    assign(owner, video, bob)
    anns, bobs = assign(owner, video, ann, bob)
    assert slots_in(ann, anns) == slots_in(owner, truth) == [(admiral.pk, 0, 10), (admiral.pk, 30, 40)]
    assert [(each["start"], each["end"]) for each in ann.get(anns).json()["stretches"]] == [(0, 20)]
    assert slots_in(bob, bobs) == []
    assert not sees(bob, truth)

    # The ground truth holds ann's marks, and so does all that is made from it.
    export = exported(owner, work, "dataset", project=video.project_id)
    search = f"/api/projects/{video.project_id}/search/?present={admiral.pk}"
    assert [each.get(search).json()["count"] for each in (owner, bob)] == [1, 0]
    assert [each.get(export["url"]).status_code for each in (owner, bob)] == [200, 404]
    assert ann.post("/api/exports/drawn/", json={"timeline": int(anns.split("/")[-2])}).status_code == 400
