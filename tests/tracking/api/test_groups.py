import io

import pytest
from PIL import Image

from annotations.cuts import cuts_of
from annotations.models import Character, Face, Job
from tests.web_helpers import (
    add_face,
    admiral_photo,
    edit,
    empty_bin,
    encoded,
    pilot_photo,
    slot,
    stored_files,
)


class Groups:
    def __init__(self, client, video):
        self.client, self.video = client, video

    def all(self):
        return self.client.get("/api/groups/", params={"video": self.video.pk}).json()["results"]

    def sizes(self):
        return [sum(not face["dropped"] for face in group["faces"]) for group in self.all()]

    def change(self, group, **body):
        return self.client.patch(f"/api/groups/{group['id']}/", json=body).json()

    def act(self, group, action, faces, **body):
        body["faces"] = [face["id"] for face in faces]
        return self.client.post(f"/api/groups/{group['id']}/{action}/", json=body).json()


@pytest.fixture
def analysed(owner, ready_video, scenes_file, work):
    def analyse():
        video = ready_video(scenes_file)
        work(everything=True)
        return Groups(owner, video)

    return analyse


def pictures(name):
    return sorted(Face.objects.filter(character__name=name).values_list("frame", flat=True))


def test_a_new_video_is_analysed_unasked_and_naming_its_groups_is_enough_for_a_run(owner, analysed, work):
    groups = analysed()
    admiral, pilot = groups.all()
    assert cuts_of(groups.video).frames == [12, 24, 36]
    assert (admiral["seconds"], pilot["seconds"]) == (1.5, 1)
    assert Image.open(io.BytesIO(owner.get(admiral["faces"][0]["portrait_url"]).content)).size == (192, 192)

    ids = [
        groups.change(admiral, name="Admiral")["character"],
        groups.change(pilot, name="Pilot")["character"],
    ]
    cast = owner.get("/api/characters/", params={"video": groups.video.pk}).json()["results"]
    assert {face["state"] for character in cast for face in character["faces"]} == {"ready"}
    assert owner.get(cast[0]["portrait_url"]).is_success
    owner.post("/api/runs/", json={"video": groups.video.pk})
    work()
    assert groups.video.runs.get().timeline.lanes() == {ids[0]: [(0, 12), (24, 48)], ids[1]: [(12, 36)]}


def test_the_next_video_suggests_known_characters_and_they_join_its_cast_when_accepted(analysed):
    first = analysed()
    known = first.change(first.all()[1], name="Pilot")["character"]
    second = analysed()
    assert [group["suggestion"] for group in second.all()] == [None, known]
    assert not second.video.cast.exists()

    before = pictures("Pilot")
    second.change(second.all()[1], name="pilot")
    assert (second.video.cast.get().pk, len(pictures("Pilot"))) == (known, len(before) + 2)
    second.change(second.all()[1], character=None)
    assert (second.video.cast.count(), pictures("Pilot")) == (0, before)


def test_a_group_is_not_offered_the_name_of_one_that_was_held_apart_from_it(analysed):
    groups = analysed()
    admiral = groups.all()[0]
    groups.act(admiral, "split", admiral["faces"][:1])
    groups.change(admiral, name="Admiral")
    assert [group["suggestion"] for group in groups.all()] == [None, None, None]


def test_taking_a_name_back_removes_the_character_unless_work_rests_on_them(owner, analysed):
    groups = analysed()
    group = groups.all()[0]
    groups.change(group, name="Cook")
    groups.change(group, character=None)
    groups.change(group, name="Amdiral")
    edit(owner, groups.video.truth, 0, [slot(Character.objects.get(), 0, 9)])
    groups.change(group, name="Admiral")
    assert groups.change(group, ignored=True)["character"] is None
    assert (groups.video.cast.get().name, pictures("Admiral")) == ("Admiral", [])
    assert [each["ignored"] for each in groups.all()] == [True, False]


def test_merging_splitting_and_dropping_can_be_undone_and_the_pictures_follow(analysed):
    groups = analysed()
    admiral, pilot = groups.all()
    groups.act(admiral, "take", pilot["faces"])
    [merged] = groups.all()
    groups.act(pilot, "take", [face for face in merged["faces"] if face["origin"] == pilot["id"]])
    assert groups.all() == [admiral, pilot]

    first, second, third = groups.change(admiral, name="Admiral")["faces"]
    split = groups.act(admiral, "split", [first])
    groups.act(admiral, "drop", [second])
    assert (groups.sizes(), pictures("Admiral")) == ([2, 1, 1], [third["frame"]])
    assert "elsewhere" in groups.act(admiral, "drop", [first])["detail"]

    groups.act(admiral, "drop", [third])
    assert pictures("Admiral") == []
    groups.act(admiral, "drop", [second, third], dropped=False)
    groups.act(admiral, "take", split["faces"])
    assert (groups.sizes(), len(pictures("Admiral"))) == ([3, 2], 2)


def test_groups_follow_their_character_and_go_with_their_video(owner, admiral, analysed, media):
    groups = analysed()
    named = groups.change(groups.all()[0], name="Hopper")["character"]
    owner.post(f"/api/characters/{named}/merge/", json={"into": admiral.pk})
    assert groups.all()[0]["character"] == admiral.pk
    owner.delete(f"/api/characters/{admiral.pk}/")
    assert groups.all()[0]["character"] is None
    owner.delete(f"/api/videos/{groups.video.pk}/")
    empty_bin(owner)
    assert stored_files(media) == []


def test_analysis_gives_way_to_a_run_and_a_stopped_one_can_be_started_again(owner, admiral, video, work):
    def start():
        return owner.post("/api/discoveries/", json={"video": video.pk}).json()["job"]

    owner.post(f"/api/jobs/{start()['id']}/cancel/")
    assert start()["state"] == "queued"
    add_face(owner, admiral, encoded(admiral_photo()))
    work()
    owner.post("/api/runs/", json={"video": video.pk})
    work(everything=True)
    ended = Job.objects.filter(kind__in=["analyse", "track"], state="done").order_by("updated_at")
    assert [job.kind for job in ended] == ["track", "analyse"]
    assert (start()["state"], Groups(owner, video).all()) == ("done", [])


def test_a_picture_of_someone_else_is_flagged_until_their_pictures_go(owner, admiral, pilot, work):
    def flags():
        work(everything=True)
        return [face["looks_like"] for face in owner.get(f"/api/characters/{admiral.pk}/").json()["faces"]]

    for photo in (admiral_photo(), admiral_photo()[8:], pilot_photo()[8:]):
        add_face(owner, admiral, encoded(photo))
    own = add_face(owner, pilot, encoded(pilot_photo())).json()
    assert flags() == [None, None, pilot.pk]
    owner.delete(f"/api/faces/{own['id']}/")
    assert flags() == [None] * 3
