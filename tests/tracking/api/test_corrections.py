import shutil

import pytest

from annotations.folders import cache_dir
from annotations.models import Job, Timeline
from tests.support.datasets import exported, imported
from tests.web_helpers import add_face, admiral_photo, edit, encoded, pilot_photo, slot, stored_files

ADMIRAL, PILOT = [(0, 12), (24, 48)], [(12, 36)]


class Correcting:
    """A correction of a new run, through the API."""

    def __init__(self, client, work, video, **settings):
        self.client, self.work = client, work
        started = client.post("/api/runs/", json={"video": video.pk, **settings}).json()
        work()
        self.run = client.get(f"/api/runs/{started['id']}/").json()
        self.pk = client.post("/api/corrections/", json={"run": self.run["id"]}).json()["id"]
        self.timeline = Timeline.objects.get(pk=self.pk)
        work()

    def get(self, what="", **params):
        return self.client.get(f"/api/corrections/{self.pk}/{what}", params=params).json()

    def post(self, what, **body):
        return self.client.post(f"/api/corrections/{self.pk}/{what}/", json=body).json()

    def say(self, what, **body):
        given = self.post(what, **body)
        self.work()
        answer = self.client.get(f"/api/answers/{given['id']}/").json()
        assert answer["job"]["state"] == "done", answer
        return answer

    def boxes_at(self, frame):
        """From left to right."""
        tracks = self.get("boxes/", start=frame, end=frame + 1)
        return sorted(tracks, key=lambda one: (one["samples"][0]["face"] or one["samples"][0]["body"])[0])

    def name(self, character, frame, place=0, **more):
        track = self.boxes_at(frame)[place]["id"]
        return self.say("name-track", character=character and character.pk, track=track, frame=frame, **more)

    def edit(self, put=(), delete=()):
        self.timeline.refresh_from_db()
        assert edit(self.client, self.timeline, self.timeline.version, put, delete).is_success

    def restore(self, version):
        self.client.post(f"/api/timelines/{self.pk}/restore/", json={"version": version})
        self.work()

    def lanes(self):
        return list(self.timeline.lanes().values())


@pytest.fixture
def scenes(owner, admiral, pilot, ready_video, scenes_file):
    """Only the admiral has a picture, so a run leaves the pilot unnamed."""
    add_face(owner, admiral, encoded(admiral_photo()))
    return ready_video(scenes_file)


def test_one_answer_spreads_with_no_cache_and_is_taken_back_whole(owner, work, scenes, admiral, pilot):
    fix = Correcting(owner, work, scenes)
    predicted = owner.get(f"/api/timelines/{fix.run['timeline']}/").json()
    assert fix.lanes() == [ADMIRAL, []]
    why = {"character": admiral.pk, "start": 0, "end": 12}
    reason = owner.get(f"/api/runs/{fix.run['id']}/why/", params=why).json()
    assert (reason["face"], reason["steps"][0]["frame"] < 12) == (admiral.faces.get().pk, True)
    shutil.rmtree(cache_dir() / "analyses" / scenes.sha256)

    answer = fix.name(pilot, 18, picture=True)
    assert fix.lanes() == [ADMIRAL, PILOT]
    assert answer["changes"] == [{"character": pilot.pk, "start": 12, "end": 36, "added": True}]
    assert [each["character"] for each in fix.boxes_at(30)] == [pilot.pk, admiral.pk]
    assert pilot.faces.get().state == "ready"
    assert owner.get(f"/api/timelines/{fix.run['timeline']}/").json() == predicted

    fix.restore(answer["version"] - 1)
    assert (fix.lanes(), pilot.faces.count()) == ([ADMIRAL, []], 0)
    assert [each["character"] for each in fix.boxes_at(30)] == [None, admiral.pk]
    fix.restore(answer["version"])
    assert (fix.lanes(), pilot.faces.count()) == ([ADMIRAL, PILOT], 1)

    # The two become one, and what was said of either holds for both.
    owner.post(f"/api/characters/{pilot.pk}/merge/", json={"into": admiral.pk})
    fix.say("answer", character=admiral.pk, start=36, end=48, present=False)
    assert fix.lanes() == [[(0, 36)]]


def test_spreading_questions_and_later_runs_keep_off_a_persons_edits(owner, work, scenes, admiral, pilot):
    fix = Correcting(owner, work, scenes)
    assert any(question["start"] == 0 for question in fix.get()["questions"])
    undone = slot(pilot, 24, 26)
    fix.edit([undone])
    fix.edit(delete=[undone["id"]])
    mine = slot(pilot, 26, 34) | {"note": "Seen from behind"}
    fix.edit([mine])
    fix.edit([mine | {"end": 30}])
    fix.timeline.stretches.create(state="done", start=0, end=12)
    fix.timeline.stretches.create(state="unsure", start=33, end=36)
    assert not any(question["start"] == 0 for question in fix.get()["questions"])

    answer = fix.name(pilot, 18)
    assert (fix.lanes(), answer["spared"]) == ([ADMIRAL, [(12, 30)]], 1)
    assert fix.timeline.slots.filter(key=mine["id"], start=26, end=30, note="Seen from behind").exists()

    # Deleted by hand, it stays deleted however the naming swings.
    fix.edit(delete=[mine["id"]])
    fix.name(None, 18)
    fix.name(pilot, 18)
    assert not fix.timeline.slots.filter(character=pilot, start__lt=30, end__gt=26).exists()

    # An answer about those very frames is the later word.
    fix.say("answer", character=admiral.pk, start=0, end=12, present=False)
    lanes = fix.lanes()
    assert lanes[0][0][0] >= 12
    add_face(owner, pilot, encoded(pilot_photo()))
    work()
    owner.post("/api/runs/", json={"video": scenes.pk})
    work()
    assert fix.lanes() == lanes


def test_with_another_method_an_answer_changes_its_own_track(owner, work, scenes, admiral, pilot, media):
    fix = Correcting(owner, work, scenes, method="faces", finetune="off")
    assert (fix.get()["spreads"], fix.get()["questions"], fix.lanes()[1]) == (False, [], [])
    first, *others = fix.lanes()[0]
    fix.name(pilot, 4)
    assert fix.lanes() == [others, [first]]
    assert fix.boxes_at(4)[0]["character"] == pilot.pk
    fix.name(None, 4)
    assert fix.lanes() == [others, []]

    assert "no such track" in fix.post("name-track", character=None, track=999, frame=0)["detail"]
    late = {"character": pilot.pk, "start": 40, "end": 49, "present": True}
    assert "within the video's 48 frames" in fix.post("answer", **late)["detail"]

    owner.delete(f"/api/runs/{fix.run['id']}/")
    assert "was deleted" in fix.post("answer", **late | {"end": 48})["detail"]
    fix.edit([slot(pilot, 12, 36)])
    assert (fix.lanes(), fix.get("boxes/", start=0, end=9)) == ([others, PILOT], [])
    assert fix.post("promote")["earlier"] is None
    assert list(scenes.truth.lanes().values()) == [others, PILOT]

    owner.delete(f"/api/corrections/{fix.pk}/")
    assert (Timeline.objects.get().kind, stored_files(media / "corrections")) == ("truth", [])
    assert not Job.objects.filter(kind="spread_answer", state__in=Job.UNFINISHED).exists()


def test_promoting_replaces_only_what_is_done_and_keeps_the_old_truth(owner, work, scenes, admiral, pilot):
    edit(owner, scenes.truth, 0, [slot(admiral, 2, 44) | {"note": "Mine"}, slot(pilot, 12, 36)])
    fix = Correcting(owner, work, scenes)
    fix.timeline.stretches.create(state="done", start=0, end=30)
    promoted = fix.post("promote")

    truth, earlier = (Timeline.objects.get(pk=pk) for pk in (scenes.truth.pk, promoted["earlier"]))
    assert list(truth.lanes().values()) == [[(0, 12), (24, 44)], PILOT]
    assert (truth.coverage().done, truth.made_by) == ([(0, 30)], "corrected")
    assert f"of correction {fix.pk}. Corrected from run {fix.run['id']} (Context" in truth.provenance
    assert list(earlier.slots.values_list("start", "end", "note")) == [(2, 44, "Mine"), (12, 36, "")]

    def origin(timeline, against):
        score = owner.get(f"/api/timelines/{timeline}/score/", params={"truth": against.pk})
        return score.json()["truth_origin"]

    assert [origin(each, truth) for each in (fix.run["timeline"], fix.pk)] == ["this_run"] * 2
    assert origin(fix.run["timeline"], earlier) == "blind"


def test_a_correction_goes_on_where_it_was_after_an_archive(owner, work, project, scenes, pilot):
    fix = Correcting(owner, work, scenes)
    answer = fix.name(pilot, 18)
    archive = exported(owner, work, "archive", project=project.pk)["content"]
    copy, _ = imported(owner, work, {"film-archive.zip": archive})

    fix.timeline = Timeline.objects.get(video__project=copy, kind="correction")
    fix.pk = fix.timeline.pk
    fix.post("prepare")
    work()
    names = dict(copy.characters.values_list("pk", "name"))
    assert [names[each["character"]] for each in fix.boxes_at(30)] == ["Pilot", "Admiral"]
    fix.restore(answer["version"] - 1)
    assert (fix.lanes(), fix.boxes_at(30)[0]["character"]) == ([ADMIRAL, []], None)
