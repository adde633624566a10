import io

import numpy as np
import pytest
from PIL import Image

from annotations.models import Face
from tests.support.videos import encode, frame_number
from tests.web_helpers import add_face, admiral_photo, blank_photo, both_photo, encoded, stored_files
from tracking.predictions import cast_for

ADMIRAL_AT, PILOT_AT = (132, 110), (380, 118)


@pytest.fixture
def checked(owner, work):
    def check(response):
        assert response.json()["state"] == "checking"
        work()
        return owner.get(f"/api/faces/{response.json()['id']}/").json()

    return check


@pytest.fixture
def pair(ready_video, tmp_path):
    """Both faces show in frame 3, and in no other."""
    frames = [both_photo() if number == 3 else np.zeros_like(both_photo()) for number in range(6)]
    return ready_video(encode(tmp_path / "pair.mp4", frames))


def mark(client, character, video, frame, region):
    body = {"character": character.pk, "video": video.pk, "frame": frame, "region": region}
    return client.post("/api/faces/", json=body)


def pick(client, face, box):
    return client.patch(f"/api/faces/{face['id']}/", json={"box": box})


def holds(box, point):
    return box[0] < point[0] < box[2] and box[1] < point[1] < box[3]


def fetch(client, url):
    return np.array(Image.open(io.BytesIO(client.get(url).content)))


@pytest.mark.parametrize("format", ["PNG", "HEIF"])
def test_a_picture_with_one_face_is_ready_with_a_portrait(owner, admiral, checked, format):
    face = checked(add_face(owner, admiral, encoded(admiral_photo(), format), "../Zoë.JPG"))
    assert (face["state"], face["name"]) == ("ready", "Zoë.JPG")
    assert holds(face["box"], ADMIRAL_AT)
    assert fetch(owner, face["picture_url"]).shape == (face["height"], face["width"], 3)
    assert fetch(owner, face["portrait_url"]).shape == (192, 192, 3)


def test_a_file_that_is_no_picture_is_refused_by_name(owner, admiral, media):
    for content in (b"", b"<script>alert(1)</script>", encoded(admiral_photo())[:999]):
        assert add_face(owner, admiral, content, "notes.png").json()["detail"].startswith("notes.png ")
    assert (Face.objects.count(), stored_files(media)) == (0, [])


def test_the_user_draws_the_face_where_none_is_found(owner, admiral, checked):
    added = add_face(owner, admiral, encoded(blank_photo()))
    assert "still being checked" in pick(owner, added.json(), [0, 0, 50, 50]).json()["detail"]
    face = checked(added)
    assert (face["state"], face["box"], face["candidates"]) == ("none", None, [])

    for bad in ([5, 5, 6, 6], [300, 300, 400, 400], [50, 50, 0, 0], [0, 0, 50], [0, 0, 50, "nan"]):
        assert pick(owner, face, bad).status_code == 400, bad
    drawn = pick(owner, face, [-9, 0, 300, 80]).json()
    assert (drawn["state"], drawn["box"]) == ("ready", [0, 0, 256, 80])


def test_a_group_picture_serves_two_characters_but_not_with_the_same_face(owner, admiral, pilot, checked):
    first, second = (
        checked(add_face(owner, each, encoded(both_photo()), "group.png")) for each in (admiral, pilot)
    )
    assert first["state"] == second["state"] == "several"
    left, right = sorted(first["candidates"])

    assert pick(owner, first, left).json()["state"] == "ready"
    assert (
        "group.png shows the face that is already labelled Admiral"
        in pick(owner, second, left).json()["detail"]
    )
    assert pick(owner, second, right).json()["state"] == "ready"


def test_one_picture_under_two_names_is_pointed_out(owner, admiral, pilot, checked):
    checked(add_face(owner, admiral, encoded(admiral_photo()), "first.png"))
    face = checked(add_face(owner, pilot, encoded(admiral_photo(), "BMP"), "second.bmp"))
    assert (face["state"], face["box"]) == ("failed", None)
    assert face["job"]["error"].startswith(
        "second.bmp shows the face that is already labelled Admiral (first.png)"
    )
    assert owner.get(face["picture_url"]).is_success


def test_a_click_takes_the_face_under_it_with_a_margin_and_goes_with_the_video(owner, pilot, pair, checked):
    face = checked(mark(owner, pilot, pair, 3, [*PILOT_AT, *PILOT_AT]))
    assert (face["state"], face["name"]) == ("ready", "pair.mp4, frame 3")
    assert holds(Face.objects.get().box_in_source, PILOT_AT)
    assert face["width"] > 2 * (face["box"][2] - face["box"][0])

    owner.delete(f"/api/videos/{pair.pk}/")
    assert owner.get(face["picture_url"]).status_code == 404


def test_a_run_is_told_where_a_face_was_seen_only_in_that_video(owner, admiral, pilot, pair, video, checked):
    checked(add_face(owner, admiral, encoded(blank_photo())))
    checked(mark(owner, pilot, pair, 3, [*PILOT_AT, *PILOT_AT]))

    [(character, [face])] = cast_for(pair).items()
    assert (character, face.seen_at[0]) == (pilot.pk, 3)
    assert holds(face.seen_at[1], PILOT_AT)
    assert cast_for(video)[pilot.pk][0].seen_at is None


def test_a_frame_gives_none_several_or_a_face_that_is_taken(owner, admiral, pilot, pair, checked):
    assert checked(mark(owner, admiral, pair, 2, [*ADMIRAL_AT, *ADMIRAL_AT]))["state"] == "none"
    assert checked(mark(owner, admiral, pair, 3, [0, 0, 512, 256]))["state"] == "several"
    assert checked(mark(owner, admiral, pair, 3, [*ADMIRAL_AT, *ADMIRAL_AT]))["state"] == "ready"
    assert (
        "already labelled Admiral" in checked(mark(owner, pilot, pair, 3, [80, 50, 190, 180]))["job"]["error"]
    )


def test_a_drawn_box_is_cut_from_the_exact_frame_and_can_be_insisted_on(owner, admiral, video, checked):
    face = checked(mark(owner, admiral, video, 37, [40, 8, 120, 88]))
    assert frame_number(fetch(owner, face["picture_url"])) == 37
    assert (face["state"], face["candidates"]) == ("none", [[40, 8, 120, 88]])
    assert pick(owner, face, face["candidates"][0]).json()["state"] == "ready"


def test_a_place_that_is_not_in_the_video_is_refused(owner, admiral, video):
    elsewhere = owner.user.projects.create(name="Sequel").characters.create(name="Cook", colour=0)
    assert "its last is 49" in mark(owner, admiral, video, 50, [9] * 4).json()["detail"]
    assert "outside the picture" in mark(owner, admiral, video, 0, [999] * 4).json()["detail"]
    assert "different projects" in mark(owner, elsewhere, video, 0, [9] * 4).json()["detail"]


def test_a_face_whose_video_goes_before_it_is_cut_says_so(owner, admiral, video, checked):
    added = mark(owner, admiral, video, 0, [9] * 4)
    video.delete()
    face = checked(added)
    assert "video was deleted" in face["job"]["error"]
    assert pick(owner, face, [0, 0, 50, 50]).status_code == 400
