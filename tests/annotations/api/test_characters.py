from annotations.cast import add_character
from annotations.character_keys import KEYS
from tests.routes.cast import labelled
from tests.web_helpers import edit, slot


def add(client, project, name):
    return client.post("/api/characters/", json={"project": project.pk, "name": name})


def test_each_character_gets_the_first_free_colour_and_keeps_its_name_as_typed(
    owner, project, admiral, pilot
):
    admiral.delete()
    names = ['O\'Neil, "Jr" <&>', "=1+1", "../x"]
    made = [add(owner, project, name).json() for name in names]
    assert [(each["name"], each["colour"]) for each in made] == list(zip(names, [0, 2, 3], strict=True))


def test_two_characters_cannot_share_a_name(owner, project, admiral, pilot):
    assert "already a character called Admiral" in add(owner, project, " admiral ").json()["detail"]
    assert owner.patch(f"/api/characters/{pilot.pk}/", json={"name": "Admiral"}).status_code == 400
    assert owner.patch(f"/api/characters/{pilot.pk}/", json={"name": "PILOT"}).json()["name"] == "PILOT"


def test_a_character_stays_in_its_project(owner, admiral):
    other = owner.post("/api/projects/", json={"name": "Sequel"}).json()
    assert owner.patch(f"/api/characters/{admiral.pk}/", json={"project": other["id"]}).status_code == 400


def cast_of(client, video):
    cast = client.get("/api/characters/", params={"video": video.pk}).json()["results"]
    return [(each["name"], each["key"]) for each in cast]


def act(client, character, action, **body):
    return client.post(f"/api/characters/{character.pk}/{action}/", json=body)


def test_regulars_are_in_every_video_and_others_only_where_they_were_added(
    owner, project, admiral, video, ready_video, numbered_file
):
    owner.post("/api/characters/", json={"project": project.pk, "name": "Guest", "video": video.pk})
    add(owner, project, "Cook")
    second = ready_video(numbered_file)
    assert cast_of(owner, video) == [("Admiral", "1"), ("Guest", "2"), ("Cook", "3")]
    assert cast_of(owner, second) == [("Admiral", "1"), ("Cook", "3")]

    act(owner, admiral, "leave", video=second.pk)
    act(owner, project.characters.get(name="Guest"), "join", video=second.pk)
    assert cast_of(owner, second) == [("Guest", "2"), ("Cook", "3")]


def test_a_character_with_slots_cannot_leave_the_cast_nor_join_another_projects(owner, admiral, video):
    edit(owner, video.truth, 0, [slot(admiral, 0, 9)])
    assert (
        "Admiral has slots in numbered.mp4" in act(owner, admiral, "leave", video=video.pk).json()["detail"]
    )
    cook = owner.user.projects.create(name="Sequel").characters.create(name="Cook", colour=0)
    assert "different projects" in act(owner, cook, "join", video=video.pk).json()["detail"]
    assert cast_of(owner, video) == [("Admiral", "1")]


def test_a_taken_key_is_exchanged_and_the_editors_own_are_refused(owner, admiral, pilot, video):
    def give(key):
        return owner.patch(f"/api/characters/{pilot.pk}/", json={"key": key})

    assert give("q").json()["key"] == "Q"
    assert "J is not free" in give("j").json()["detail"]
    give("1")
    assert cast_of(owner, video) == [("Admiral", "Q"), ("Pilot", "1")]


def test_keys_are_shared_only_by_characters_who_are_never_in_one_video(
    owner, project, video, ready_video, numbered_file
):
    second = ready_video(numbered_file)
    for number in range(len(KEYS) + 1):
        add_character(project, f"Extra {number}", video=video)
    assert [key for _, key in cast_of(owner, video)] == [*KEYS, ""]

    add_character(project, "Guest", video=second)
    assert cast_of(owner, second) == [("Guest", "1")]
    act(owner, project.characters.first(), "join", video=second.pk)
    for cast in (cast_of(owner, video), cast_of(owner, second)):
        keys = [key for _, key in cast if key]
        assert len(keys) == len(set(keys))


def test_the_portrait_is_the_chosen_face_or_else_the_first(owner, admiral, pilot):
    url = f"/api/characters/{admiral.pk}/"
    first, second = labelled(admiral), labelled(admiral)
    assert f"/faces/{first.pk}/" in owner.get(url).json()["portrait_url"]
    assert f"/faces/{second.pk}/" in owner.patch(url, json={"portrait": second.pk}).json()["portrait_url"]
    assert owner.patch(f"/api/characters/{pilot.pk}/", json={"portrait": first.pk}).status_code == 400
    owner.delete(f"/api/faces/{second.pk}/")
    assert f"/faces/{first.pk}/" in owner.get(url).json()["portrait_url"]


def test_a_merge_moves_what_the_warning_counted_and_joins_slots_that_overlap(owner, admiral, pilot, video):
    face = labelled(pilot)
    edit(owner, video.truth, 0, [slot(admiral, 0, 10), slot(pilot, 5, 20), slot(pilot, 30, 40)])
    counts = owner.get(f"/api/characters/{pilot.pk}/belongings/").json()
    assert counts == {"faces": 1, "slots": 2, "predicted_slots": 0, "videos": 1}
    assert act(owner, pilot, "merge", into=pilot.pk).status_code == 400

    merged = act(owner, pilot, "merge", into=admiral.pk).json()
    assert [each["id"] for each in merged["faces"]] == [face.pk]
    assert video.truth.lanes() == {admiral.pk: [(0, 20), (30, 40)]}
    assert cast_of(owner, video) == [("Admiral", "1")]


def test_deleting_a_character_is_an_edit_that_open_tabs_can_see(owner, admiral, pilot, video):
    edit(owner, video.truth, 0, [slot(admiral, 0, 10), slot(pilot, 5, 20)])
    owner.delete(f"/api/characters/{pilot.pk}/")
    assert (video.truth.version, video.truth.lanes()) == (2, {admiral.pk: [(0, 10)]})
