import csv
import io

import numpy as np
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from annotations.editing import Draft, apply_edit
from annotations.models import Job, TimelineSlot
from annotations.retiring import merge_characters
from annotations.videos import add_missing_video, add_video
from tests.routes.cast import labelled
from tests.support.projects import add_run, add_timed_video, mark
from tracking.models import Run

STEADY = np.arange(101) / 10
# Ten frames a second for 5 s, then one a second for 50 s.
VARIABLE = np.r_[np.arange(50) / 10, 5 + np.arange(51)]
WHOLE = [(0, 100)]


@pytest.fixture
def ask(owner, project):
    def get(table, **params):
        answer = owner.get(f"/api/projects/{project.pk}/{table}/", params=params)
        assert answer.is_success, answer.text
        if table.endswith("csv"):
            return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))
        return answer.json()

    return get


@pytest.fixture
def cook(project, pilot):
    return project.characters.create(name="=Cook()", colour=2)


def ranges(found):
    return [(each["video"], each["start"], each["end"]) for each in found["results"]]


def test_times_come_from_the_clock_and_only_what_is_done_counts(ask, project, admiral, pilot, cook):
    one, two = add_timed_video(project, "one", VARIABLE), add_timed_video(project, "+two", STEADY)
    mark(one, {admiral: [(40, 60)], pilot: [(45, 100)], cook: [(52, 54)]}, done=[(0, 70)], unsure=[(0, 42)])
    mark(two, {admiral: [(0, 20)], pilot: [(10, 30)]}, done=WHOLE)
    add_timed_video(project, "empty", STEADY)

    time = ask("screen-time")
    assert time["seconds"] == [[20.5, 10.8, 2], [2, 2, 0]]
    assert [(each["name"], each["seconds"], each["videos"]) for each in time["characters"]] == [
        ("Pilot", 22.5, 2),
        ("Admiral", 12.8, 2),
        ("=Cook()", 2, 1),
    ]
    assert time["characters"][0]["share"] == pytest.approx(22.5 / 30.8, abs=1e-6)
    assert time["statement"] == (
        "Rests on unfinished ground truth in 1 video, ground truth in 1 video. Leaves out 1 video."
    )
    assert ask("together")["seconds"] == [[22.5, 11.5, 2], [11.5, 12.8, 2], [2, 2, 2]]
    assert ask("together", video=two.pk)["seconds"] == [[2, 1, 0], [1, 2, 0], [0, 0, 0]]

    question = {"present": [admiral.pk, pilot.pk], "absent": cook.pk}
    found = ask("search", **question)
    assert ranges(found) == [(one.pk, 45, 52), (one.pk, 54, 60), (two.pk, 10, 20)]
    assert (found["count"], found["seconds"]) == (3, 9.5)
    assert ranges(ask("search", **question, shortest=2.5)) == [(one.pk, 45, 52), (one.pk, 54, 60)]
    assert ranges(ask("search", present=pilot.pk, absent=admiral.pk, video=one.pk)) == [(one.pk, 60, 70)]
    assert ask("search", **question, page=2)["results"] == []

    assert ask("screen-time/csv") == [
        ["video", "rests_on", "counted_seconds", "Pilot", "Admiral", "'=Cook()"],
        ["one", "Ground truth, unfinished", "20.8", "20.5", "10.8", "2.0"],
        ["'+two", "Ground truth", "10.0", "2.0", "2.0", "0.0"],
    ]
    assert ask("together/csv")[3] == ["'=Cook()", "2.0", "2.0", "2.0", time["statement"]]
    assert ask("search/csv", **question)[3] == ["'+two", "1.0", "2.0", "10", "20", "Ground truth"]


def test_what_nobody_looked_for_is_unknown_and_never_absent(ask, project, admiral, pilot, cook):
    begun, tracked = add_timed_video(project, "begun", STEADY), add_timed_video(project, "tracked", STEADY)
    mark(begun, {admiral: [(0, 30)]})
    add_run(tracked, {admiral: [(0, 10)], pilot: []})

    time = ask("screen-time")
    assert time["seconds"] == [[3, None, None], [1, 0, None]]
    assert [each["share"] for each in time["characters"]] == [0.1, 0, None]
    assert ask("together")["seconds"] == [[4, 0, None], [0, 0, None], [None] * 3]
    assert ask("search", present=admiral.pk)["count"] == 2
    assert ranges(ask("search", present=admiral.pk, absent=pilot.pk)) == [(tracked.pk, 0, 10)]
    assert [each["reason"] for each in ask("search", present=admiral.pk, absent=cook.pk)["left_out"]] == [
        "Nothing is marked done to rule out =Cook().",
        "Its run did not look for =Cook().",
    ]
    tracked.cast.remove(cook)
    assert ranges(ask("search", present=admiral.pk, absent=cook.pk)) == [(tracked.pk, 0, 10)]


def test_figures_follow_the_best_timeline_until_the_user_chooses(ask, owner, project, admiral, pilot):
    video, other = add_timed_video(project, "one", STEADY), add_timed_video(project, "two", STEADY)
    old = add_run(video, {admiral: [(0, 10)]})
    add_run(video, {admiral: [(0, 20)]})
    add_run(video, {admiral: [(0, 80)]}, "faces")
    add_run(video, {admiral: [(0, 90)]}, "dvt", query={"character": admiral.pk})

    def seconds(**params):
        return ask("screen-time", **params)["characters"][0]["seconds"]

    def choose(timeline):
        return owner.post(f"/api/videos/{video.pk}/basis/", json={"timeline": timeline}).status_code

    assert (seconds(), seconds(rests_on="truth")) == (2, None)
    mark(video, {admiral: [(0, 30)], pilot: [(25, 50)]}, done=WHOLE)
    assert (seconds(), seconds(rests_on="prediction")) == (3, 2)
    assert (choose(old.timeline_id), seconds(), seconds(rests_on="truth")) == (204, 1, 3)
    assert (choose(other.truth.pk), seconds()) == (400, 1)
    assert (choose(None), seconds()) == (204, 3)
    choose(old.timeline_id)
    old.delete()
    merge_characters(pilot, admiral, None)
    assert seconds() == 5


def test_a_correction_goes_before_a_run_and_after_finished_ground_truth(ask, project, admiral, pilot, cook):
    video = add_timed_video(project, "one", STEADY)
    run = add_run(video, {admiral: [(0, 10)], pilot: []})
    correction = video.timelines.create(kind="correction", source=run.timeline, from_prediction=True)
    apply_edit(correction, None, Draft("Correct", [TimelineSlot(character=admiral, start=0, end=20)]))
    add_run(video, {admiral: [(0, 90)]})

    time = ask("screen-time")
    assert (time["seconds"], time["statement"]) == ([[2, 0, None]], "Rests on a correction in 1 video.")
    assert ask("search/csv", present=admiral.pk)[1][-1] == f"Correction {correction.pk}"
    mark(video, {admiral: [(0, 30)]}, done=WHOLE)
    assert ask("screen-time")["seconds"] == [[3, 0, 0]]
    assert ask("screen-time", rests_on="correction")["seconds"] == [[2, 0, None]]


def test_a_datasets_videos_say_who_labelled_them_and_which_lack_a_file(ask, project, admiral):
    mark(add_timed_video(project, "one", STEADY), {admiral: [(0, 30)]}, done=WHOLE, made_by="model")
    add_missing_video(project, "two")

    time = ask("screen-time")
    assert time["statement"] == "Rests on ground truth labelled by a model in 1 video. Leaves out 1 video."
    assert time["left_out"][0]["reason"] == "Its file is not attached."
    assert [video["state"] for video in ask("overview")["videos"]] == ["ready", "missing"]


def test_a_video_in_the_bin_counts_nowhere(ask, owner, project, admiral):
    labelled(admiral)
    kept, binned = add_timed_video(project, "kept", STEADY), add_timed_video(project, "binned", STEADY)
    for video in (kept, binned):
        mark(video, {admiral: [(0, 30)]}, done=WHOLE)
        add_run(video, {admiral: [(0, 20)]}, "faces")
    owner.delete(f"/api/videos/{binned.pk}/")

    for table in ("overview", "comparison", "screen-time", "together", "search"):
        answer = ask(table, reveal=True, present=admiral.pk)
        assert ([each["name"] for each in answer["videos"]], answer.get("left_out", [])) == (["kept"], [])
    assert ask("together")["seconds"] == [[3]]
    assert len(owner.post(f"/api/projects/{project.pk}/runs/", json={}).json()["started"]) == 1
    assert owner.get(f"/api/characters/{admiral.pk}/").json()["videos"] == [kept.pk]


def test_scores_are_the_workspaces_and_wait_to_be_asked_for(ask, owner, project, admiral):
    video = add_timed_video(project, "one", STEADY)
    run = add_run(video, {admiral: [(0, 40), (80, 100)]})

    def row(**params):
        return ask("overview", **params)["videos"][0]

    mark(video, {admiral: [(10, 50)]})
    assert (row()["marking"], row(reveal=True)["score"]) == ("begun", None)
    mark(video, {}, done=[(0, 60)])
    assert (row()["score"], row()["score_hidden"]) == (None, True)
    assert ask("comparison") == {"videos": [], "rows": [], "hidden": 1}
    assert ask("overview/csv")[1][7:11] == [""] * 4

    own = owner.get(f"/api/timelines/{run.timeline_id}/score/").json()
    assert row(reveal=True)["score"] == {
        "iou": 0.6,
        "precision": 0.75,
        "recall": 0.75,
        "truth_origin": "blind",
    }
    assert row(reveal=True)["score"].items() <= own.items()
    truth = video.timelines.filter(kind="truth")
    truth.update(status="approved")
    assert row()["score"] == row(reveal=True)["score"]
    truth.update(status="draft")
    mark(video, {}, done=[(60, 100)], blind=False, source=run.timeline)
    assert ask("overview/csv")[1][3:] == [
        *("finished", "10.0", "1", f"Run {run.pk}: Context", "0.4286", "0.5", "0.75", "no"),
        "Ground truth from a run",
    ]


def test_methods_are_compared_by_their_newest_runs_and_on_common_videos(ask, project, admiral):
    one, two = add_timed_video(project, "one", STEADY), add_timed_video(project, "two", STEADY)
    mark(one, {admiral: WHOLE}, done=WHOLE)
    mark(two, {admiral: WHOLE}, done=WHOLE, blind=False)
    for video, found, method, options in [
        (one, 10, "context", {}),
        (one, 90, "context", {"stride": 9}),
        (two, 70, "context", {}),
        (one, 50, "victer", {"stride": 2, "finetune": "top", "training": {"epochs": 3}}),
        (one, 40, "victer", {"stride": 1, "finetune": "off", "tracker": "strongsort"}),
    ]:
        add_run(video, {admiral: [(0, found)]}, method, **options)

    tuned = "last layers fine-tuned, FixMatch epochs 3"
    assert [row[1:4] + row[5:-1] for row in ask("comparison/csv", reveal=True)] == [
        ["stride", "method", "settings", "one", "two", "mean", "videos", "common_mean", "not_independent"],
        ["", "Context", "", "90.0", "70.0", "80.0", "2", "90.0", "two"],
        ["1", "ViCTer (StrongSORT)", "not fine-tuned", "40.0", "", "40.0", "1", "40.0", ""],
        ["2", "ViCTer (OC-SORT)", tuned, "50.0", "", "50.0", "1", "50.0", ""],
    ]
    context = ask("comparison", reveal=True, measure="precision")["rows"][0]
    assert context["mean"] == {"value": 1, "videos": 2, "independent": False}
    assert context["common_mean"] == {"value": 1, "videos": 1, "independent": True}


def test_run_on_all_says_what_it_skips_and_can_be_stopped(owner, ask, project, admiral, numbered_file):
    labelled(admiral)
    fresh, had, faceless = (add_timed_video(project, name, STEADY) for name in ("fresh", "had", "faceless"))
    add_run(had, {}, "faces", stride=2, finetune="top")
    faceless.cast.clear()
    add_video(project, "new", numbered_file)
    url, settings = f"/api/projects/{project.pk}/runs/", {"method": "faces", "stride": 2}

    assert owner.post(url, json=settings | {"stride": 0}).status_code == 400
    outcome = owner.post(url, json=settings).json()
    run = Run.objects.get(pk__in=outcome["started"])
    assert (run.video, run.method, run.settings.stride) == (fresh, "faces", 2)
    causes = ["already has a run", "has a face yet", "still being prepared"]
    assert all(cause in each["reason"] for cause, each in zip(causes, outcome["skipped"], strict=True))
    assert (
        Run.objects.get(pk__in=owner.post(url, json=settings | {"again": True}).json()["started"]).video
        == had
    )

    assert owner.post(f"{url}cancel/").status_code == 204
    jobs = [each["job"] and each["job"]["state"] for each in ask("overview")["videos"]]
    assert jobs == ["cancelled", "cancelled", None, None]
    assert project.videos.get(name="new").job.state == Job.State.QUEUED


def test_a_search_that_makes_no_sense_is_refused(owner, project, admiral):
    stranger = owner.user.projects.create(name="Other").characters.create(name="Guest", colour=0)
    for params, cause in [
        ({"absent": admiral.pk}, "Present"),
        ({"present": admiral.pk, "absent": admiral.pk}, "both on screen and not"),
        ({"present": stranger.pk}, "Guest is not in Film"),
        ({"present": admiral.pk, "shortest": "nan"}, "Shortest"),
    ]:
        answer = owner.get(f"/api/projects/{project.pk}/search/", params=params)
        assert (answer.status_code, cause in answer.json()["detail"]) == (400, True), answer.text


def test_queries_do_not_grow_with_the_project(owner, project, admiral):
    same_thread = Client()
    same_thread.force_login(owner.user)

    def queries_after_adding(videos):
        for _ in range(videos):
            video = add_timed_video(project, "film", STEADY)
            guest = project.characters.create(name=f"Guest {video.pk}", colour=0, regular=False)
            mark(video, {admiral: [(0, 9)], guest: [(5, 20)]}, done=WHOLE)
            add_run(video, {admiral: [(0, 20)]})
        with CaptureQueriesContext(connection) as queries:
            for table in ("overview", "comparison", "screen-time", "together", "search"):
                url = f"/api/projects/{project.pk}/{table}/?reveal=true&present={admiral.pk}"
                assert same_thread.get(url).status_code == 200
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(3)
