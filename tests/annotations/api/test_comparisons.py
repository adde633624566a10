import pytest

from annotations.models import Timeline


@pytest.fixture
def prediction(video, admiral, pilot):
    video.truth.slots.create(character=admiral, start=0, end=40)
    prediction = Timeline.objects.create(video=video, kind="prediction")
    prediction.slots.create(character=admiral, start=2, end=25)
    prediction.slots.create(character=pilot, start=25, end=50)
    return prediction


def test_figures_and_disagreements_follow_the_range_and_what_is_done(
    owner, video, prediction, admiral, pilot
):
    def get(what, **params):
        return owner.get(f"/api/timelines/{prediction.pk}/{what}/", params=params).json()

    def listed(**params):
        return [(one["kind"], one["start"], one["end"]) for one in get("disagreements", **params)["results"]]

    score = get("score")
    assert (score["slot_f1"], score["median_edge_error"]) == (2 / 3, 8.5)
    assert (score["true_seconds"], score["predicted_seconds"]) == pytest.approx((1.6, 1.92))
    assert listed() == [("wrong_character", 25, 40), ("extra", 40, 50), ("edge", 0, 2)]
    assert listed(kind="extra") == listed(offset=1, limit=1) == [("extra", 40, 50)]
    assert get("disagreements")["totals"][2] == {"kind": "wrong_character", "count": 1, "seconds": 0.6}

    assert (get("score", start=5, end=25)["iou"], listed(start=5, end=25)) == (1, [])
    assert "must end after it starts" in get("score", start=50)["detail"]

    video.truth.stretches.create(state="done", start=0, end=30)
    video.truth.stretches.create(state="unsure", start=0, end=2)
    assert (get("score")["counted_frames"], listed()) == (28, [("wrong_character", 25, 30)])


def test_of_two_peoples_timelines_only_what_both_have_done_counts(owner, video, prediction, admiral):
    other = Timeline.objects.create(video=video, kind="correction")
    other.slots.create(character=admiral, start=0, end=10)
    other.stretches.create(state="done", start=0, end=10)
    score = owner.get(f"/api/timelines/{other.pk}/score/").json()
    assert (score["iou"], score["counted_frames"]) == (1, 10)
    listed = owner.get(f"/api/videos/{video.pk}/timelines/").json()
    assert [each["kind"] for each in listed] == ["truth", "prediction", "correction"]
