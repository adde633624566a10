import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import Workspace, add_character, upload
from tests.support.videos import frame_number, numbered_video

FRAMES = 90
KEPT = [number for number in range(FRAMES) if number % 7 not in (2, 3)]
PLAYS_TWICE = """() => {
    const frame = Number(document.querySelector("video").dataset.frame);
    window.laps = (window.laps ?? 0) + (frame < window.lastFrame);
    window.lastFrame = frame;
    return window.laps > 1;
}"""


@pytest.mark.parametrize(
    ("rate", "options", "numbers"),
    [
        *((rate, (), range(FRAMES)) for rate in ("10", "24000/1001", "30000/1001", "60")),
        ("25", ("-vf", "select='not(between(mod(n,7),2,3))'"), KEPT),
    ],
    ids=["10", "23.976", "29.97", "60", "dropped frames"],
)
def test_the_picture_is_the_frame_that_the_player_names(page, project, tmp_path, rate, options, numbers):
    upload(page, numbered_video(tmp_path / "numbers.mp4", *options, frames=FRAMES, rate=rate))
    workspace = Workspace.open(page, "numbers.mp4")

    def expect_picture_of(frame):
        workspace.expect_frame(frame)
        assert workspace.number_in_picture() == numbers[frame]

    for key, frames in (
        ("ArrowRight", range(1, 14)),
        ("ArrowLeft", (12, 11, 10)),
        ("End", [len(numbers) - 1]),
    ):
        for frame in frames:
            workspace.press(key)
            expect_picture_of(frame)
    for frame in (47, 29, 1):
        workspace.go_to(frame)
        expect_picture_of(frame)

    workspace.go_to(47)
    add_character(page, "Ada")
    workspace.press("i", "o")
    assert workspace.saved() == [[(47, 48)]]
    still = page.request.get(f"/api/videos/{workspace.details['id']}/still/?frame=47&size=160")
    assert frame_number(np.asarray(Image.open(io.BytesIO(still.body())))) == numbers[47]

    workspace.go_to(1)
    workspace.press("Space")
    expect(workspace.video).not_to_have_attribute("data-frame", "1")
    workspace.press("Space")
    expect_picture_of(int(page.get_by_role("textbox", name="Frame").input_value()))


def test_the_address_holds_the_frame_and_the_keys_shuttle_and_loop(workspace):
    workspace.press("Shift+ArrowRight", *["ArrowRight"] * 12)
    expect(workspace.page).to_have_url(re.compile(r"\?frame=37$"))
    workspace.page.reload()
    workspace.expect_frame(37)
    assert workspace.number_in_picture() == 37

    speed = workspace.page.get_by_role("button", name="Speed")
    workspace.press("j")
    workspace.expect_frame(0)
    workspace.press(*"[[[[", "l")
    expect(speed).to_have_text("0.25\N{MULTIPLICATION SIGN}")
    workspace.press("l")
    assert workspace.video.evaluate("video => [video.paused, video.playbackRate]") == [False, 0.5]
    workspace.press("k")
    assert workspace.video.evaluate("video => video.paused")
    speed.click()
    workspace.page.get_by_role("menuitem", name="4\N{MULTIPLICATION SIGN}").click()
    workspace.press("Space")
    workspace.expect_frame(99)

    workspace.drag("Ada", 20, 40)
    workspace.press(*"[[[[", "p")
    workspace.page.wait_for_function(PLAYS_TWICE)
    workspace.press("p")
    assert 20 <= int(workspace.video.get_attribute("data-frame")) < 60
