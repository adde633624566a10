import io

import pytest
from PIL import Image

from annotations.retiring import merge_characters
from tests.routes.cast import labelled
from tests.support.recognition import BRIEF_TRAINING, small_report, two_faces_film
from tests.web_helpers import add_face, admiral_photo, encoded, pilot_photo
from tracking.engine.settings import RunSettings
from tracking.engine.types import Result
from tracking.run_files import write_files
from tracking.runs import start_run

BOX = [10, 10, 50, 50]


@pytest.fixture
def url(video, admiral, pilot):
    """Of a run's recognition, with figures that can be checked by eye."""
    labelled(admiral)
    run = start_run(video, RunSettings("faces"))
    run.folder.mkdir(parents=True)
    write_files(Result({}, recognition=small_report(admiral.pk, pilot.pk)), run.folder)
    return f"/api/runs/{run.pk}/recognition/"


def face(frame, character, box=BOX):
    return {"frame": frame, "box": box, "character": character and character.pk}


def change(client, video, put=(), delete=()):
    return client.patch(f"/api/videos/{video.pk}/test-set/", json={"put": put, "delete": delete})


def test_each_face_has_its_frame_its_tile_and_its_name_before_and_after(owner, url, admiral):
    recognition = owner.get(url).json()
    assert recognition["faces"][1] == {"frame": 1, "box": BOX}
    assert [recognition[when]["points"][1] for when in ("before", "after")] == [
        {"x": 0.1, "y": 0, "distances": [1.25, 1.0], "character": None, "unsure": True},
        {"x": 0.1, "y": 0, "distances": [0.75, 1.5], "character": admiral.pk, "unsure": False},
    ]
    sheet, tile = Image.open(io.BytesIO(owner.get(recognition["sheet"]["url"]).content)), 64
    greys = [sheet.getpixel((row * tile + tile // 2, tile // 2))[0] for row in range(5)]
    assert greys == pytest.approx([0, 50, 100, 150, 200], abs=2)


def test_only_confirmed_faces_are_measured(owner, url, video, admiral, pilot):
    nothing = owner.get(f"{url}measures/").json()
    assert (nothing["after"]["accuracy"], nothing["accuracy_by_epoch"]) == (None, [None, None])

    # One box is as another detector might draw it, and one is of a face that this run didn't sample.
    own = [face(0, admiral), face(1, admiral, [14, 8, 52, 55]), face(1, pilot, [90, 10, 130, 50])]
    change(owner, video, [*own, face(3, None), face(4, None)]).raise_for_status()

    measures = owner.get(f"{url}measures/").json()
    assert ([each["face"] for each in measures["confirmed"]], measures["unmatched"]) == ([0, 1, 3, 4], 1)
    assert measures["accuracy_by_epoch"] == [0, 1]
    assert [(measures[when]["accuracy"], measures[when]["separations"]) for when in ("before", "after")] == [
        (0.5, [{"character": admiral.pk, "average": 1.25 - 0.875, "false_negative_rate": 0.5}]),
        (1.0, [{"character": admiral.pk, "average": 1.75 - 0.5, "false_negative_rate": 0}]),
    ]


def test_a_face_keeps_only_its_latest_name_and_can_be_taken_out(owner, video, admiral, pilot):
    change(owner, video, [face(0, admiral), face(1, admiral), face(2, admiral)])
    change(owner, video, [face(1, None), face(1, pilot)], [{"frame": 2, "box": [12, 12, 48, 48]}])
    stored = owner.get(f"/api/videos/{video.pk}/test-set/").json()
    assert stored == {"faces": [face(0, admiral), face(1, pilot)]}


def test_one_wrong_face_refuses_the_whole_change(owner, video, admiral):
    guest = owner.user.projects.create(name="Other").characters.create(name="Guest", colour=0)
    kept = change(owner, video, [face(0, admiral)]).json()
    for words, wrong in {
        "has no character": [face(2, guest)],
        "has no frame 50": [face(50, admiral)],
        "outside the picture": [face(2, admiral, [900, 0, 990, 90])],
        "no size": [face(2, admiral, [9, 9, 9, 9])],
        "required": [{"frame": 2, "box": BOX}],
        "no more than 2000": [face(2, admiral)] * 2000,
    }.items():
        assert words in change(owner, video, [face(1, None), *wrong], [face(0, None)]).json()["detail"]
    assert owner.get(f"/api/videos/{video.pk}/test-set/").json() == kept


def test_a_merged_characters_faces_follow_them_and_a_deleted_ones_go(owner, url, video, admiral, pilot):
    change(owner, video, [face(0, admiral), face(2, pilot), face(3, None)])
    merge_characters(pilot, admiral, owner.user)

    recognition = owner.get(url).json()
    assert recognition["characters"] == [admiral.pk]
    assert recognition["after"]["points"][2].items() >= {"distances": [0.25], "character": admiral.pk}.items()
    assert owner.get(f"{url}measures/").json()["accuracy_by_epoch"] == [1, 1]

    admiral.delete()
    assert owner.get(f"{url}measures/").json()["confirmed"] == [{"face": 3, "character": None}]


def test_training_is_recorded_and_a_test_set_serves_later_runs_without_swaying_them(
    owner, admiral, pilot, ready_video, tmp_path, work
):
    add_face(owner, admiral, encoded(admiral_photo()))
    add_face(owner, pilot, encoded(pilot_photo()))
    video = ready_video(two_faces_film(tmp_path / "two.mp4"))

    def run(**settings):
        request = {"video": video.pk, "method": "faces", "training": BRIEF_TRAINING, **settings}
        url = f"/api/runs/{owner.post('/api/runs/', json=request).json()['id']}/"
        work()
        return url

    first = run()
    assert owner.get(first).json()["finetune"] in ("top", "full")
    epochs = owner.get(f"{first}epochs/").json()
    assert [(each["number"], each["stage"]) for each in epochs] == [(1, 1), (2, 1), (3, 2), (4, 2)]
    recognition = owner.get(f"{first}recognition/").json()
    faces = recognition["faces"]
    swapped = [each | {"character": (admiral if 20 <= each["frame"] < 40 else pilot).pk} for each in faces]
    change(owner, video, swapped).raise_for_status()

    again, plain = run(), run(finetune="off")
    assert owner.get(f"{again}recognition/").json()["after"] == recognition["after"]
    measures = owner.get(f"{plain}recognition/measures/").json()
    assert (len(measures["confirmed"]), measures["unmatched"]) == (len(faces), 0)
    assert (measures["before"]["accuracy"], measures["after"]) == (0, None)
