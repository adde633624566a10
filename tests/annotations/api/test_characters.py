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
