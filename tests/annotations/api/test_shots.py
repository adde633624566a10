import io

import numpy as np
import pytest
from PIL import Image

from annotations.cuts import record_detected
from tests.support.shots import dialogue_video
from tests.support.videos import frame_number, numbered_video


@pytest.mark.parametrize(
    ("rate", "options", "numbers"),
    [
        ("30000/1001", (), range(40)),
        ("25", ("-vf", "select='mod(n,3)'"), [number for number in range(40) if number % 3]),
    ],
    ids=["29.97", "dropped frames"],
)
def test_a_still_shows_the_frame_that_was_asked_for(owner, ready_video, tmp_path, rate, options, numbers):
    video = ready_video(numbered_video(tmp_path / "numbers.mp4", *options, frames=40, rate=rate))

    def still(frame):
        return owner.get(f"/api/videos/{video.pk}/still/", params={"frame": frame, "size": 80})

    for frame in reversed(range(len(numbers))):
        picture = np.asarray(Image.open(io.BytesIO(still(frame).content)))
        assert (picture.shape, frame_number(picture)) == ((48, 80, 3), numbers[frame])
    assert "no frame" in still(len(numbers)).json()["detail"]


def test_shots_from_the_same_camera_are_found_latest_first(owner, ready_video, tmp_path):
    video = ready_video(dialogue_video(tmp_path / "talk.mp4", "ABACA", frames_each=10))
    record_detected(video, [10, 20, 30, 40])

    def alike(frame):
        shots = owner.get(f"/api/videos/{video.pk}/same-camera/", params={"frame": frame}).json()
        return [(shot["start"], shot["end"]) for shot in shots]

    assert [alike(frame) for frame in (0, 35, 45)] == [[], [], [(20, 30), (0, 10)]]
