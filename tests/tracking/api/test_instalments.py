"""A long video's cuts and people arrive while it is still being analysed."""

import random
import uuid

import numpy as np
import pytest

from annotations.cuts import cuts_of
from annotations.exchange import document_of
from annotations.jobs.control import cancel, restart
from annotations.models import Face
from tests.support.teams import mark
from tests.support.videos import ffmpeg
from tracking.discovery import finding
from tracking.discovery.growing import grow_groups
from tracking.discovery.models import Appearance
from tracking.discovery.regrouping import drop_faces, ignore_group, move_faces, split_group
from tracking.engine import arrays, chunks
from tracking.engine.discovery.people import Person


@pytest.fixture
def half_analysed(monkeypatch, ready_video, scenes_file, tmp_path, work):
    """Four shots in eight chunks, stopped after the second shot."""
    monkeypatch.setattr(chunks, "LONGEST_SECONDS", 0.25)
    monkeypatch.setattr(chunks, "MOST_THREADS", 1)
    monkeypatch.setattr(finding, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(finding, "PAUSE_PER_SECOND_GROUPING", 0)
    ffmpeg("-i", scenes_file, "-c", "copy", "-metadata", f"title={uuid.uuid4()}", tmp_path / "uncached.mp4")
    video, show = ready_video(tmp_path / "uncached.mp4"), finding._Finder.show_opening

    def show_and_stop(finder, analysis):
        show(finder, analysis)
        if analysis.clock.frames == 24:
            cancel(video.discovery.job_id)

    with monkeypatch.context() as patch:
        patch.setattr(finding._Finder, "show_opening", show_and_stop)
        work(everything=True)
    return video


def groups_of(client, video):
    return client.get("/api/groups/", params={"video": video.pk}).json()["results"]


def test_the_opening_can_be_named_and_tracked_before_the_rest_is_analysed(owner, half_analysed, work):
    video = half_analysed
    cuts = owner.get(f"/api/videos/{video.pk}/cuts/").json()
    assert (cuts["frames"], cuts["detected_until"]) == ([12], 24)
    assert document_of(video.truth).cuts is None
    admiral, pilot = sorted(groups_of(owner, video), key=lambda group: group["faces"][0]["frame"])
    assert admiral["seconds"] == pilot["seconds"] == 0.5
    assert owner.get(pilot["faces"][0]["portrait_url"]).is_success
    owner.patch(f"/api/groups/{admiral['id']}/", json={"name": "Admiral"}).raise_for_status()

    # One corrected cut doesn't stand for all those that are yet to be found.
    mark(owner, f"/api/timelines/{video.truth.pk}/", add_cuts=[25]).raise_for_status()
    owner.post("/api/runs/", json={"video": video.pk})
    work()
    run = video.runs.get()
    assert arrays.read(run.folder / run.BASIS)["video.cuts"].tolist() == [12, 25, 36]

    restart(video.discovery.job_id)
    work(everything=True)
    assert document_of(video.truth).cuts == [12, 25, 36]
    assert [(group["id"], group["seconds"]) for group in groups_of(owner, video)] == [
        (admiral["id"], 1.5),
        (pilot["id"], 1),
    ]
    assert Face.objects.filter(character__name="Admiral", frame__gte=24).exists()


def test_faces_from_an_analysis_that_came_out_otherwise_are_replaced(owner, half_analysed, work):
    Appearance.objects.update(embedding=b"\0\0")
    restart(half_analysed.discovery.job_id)
    work(everything=True)
    assert [group["seconds"] for group in groups_of(owner, half_analysed)] == [1.5, 1]
    assert not Appearance.objects.filter(embedding=b"\0\0").exists()
    assert cuts_of(half_analysed).cover_the_video


def grow(discovery, *people):
    stored = set(Appearance.objects.values_list("track", flat=True))
    fields = {"quality": 1, "embedding": b"\0\0", "frame": 0, "left": 0, "top": 0, "box": [0, 0, 1, 1]}
    new = [Appearance(track=track, **fields) for tracks in people for track in tracks if track not in stored]
    grow_groups(discovery, [Person(np.array(tracks), np.ones(len(tracks))) for tracks in people], new)
    groups = {
        group: {row.track for row in group.appearances.all()} for group in discovery.groups.order_by("pk")
    }
    return {group: tracks for group, tracks in groups.items() if tracks}


def rows(*tracks):
    return list(Appearance.objects.filter(track__in=tracks).values_list("pk", flat=True))


def test_groups_that_nobody_touches_end_as_the_whole_videos(video):
    chance = random.Random(0)
    for count in range(4, 80, 4):
        tracks = chance.sample(range(count), count - 2)
        people = [tracks[start::5] for start in range(min(5, len(tracks)))]
        assert sorted(map(sorted, grow(video.discovery, *people).values())) == sorted(map(sorted, people))


def test_a_users_work_on_groups_stands_while_they_grow(video):
    merged, other, split, ignored, plain = grow(video.discovery, [0, 1], [2], [3, 4, 5], [6, 7, 8], [9, 10])
    move_faces(merged, rows(2))
    part = split_group(split, rows(5))
    ignore_group(ignored, True)
    drop_faces(ignored, rows(7), True)

    # A stray face of the ignored person must not take the newcomer with it.
    grown = grow(video.discovery, [0, 11], [2, 12], [3, 4, 5, 13], [6, 7, 14], [8, 15, 16], [9, 1, 10, 17])
    assert grown.pop(merged) == {0, 1, 2, 12}
    assert (grown.pop(split), grown.pop(part)) == ({3, 4, 13}, {5})
    assert (grown.pop(ignored), grown.pop(plain)) == ({6, 7, 8, 14}, {9, 10, 17})
    assert list(grown.values()) == [{11}, {15, 16}]
    assert Appearance.objects.get(track=12).origin == other
    assert Appearance.objects.get(dropped=True).track == 7
