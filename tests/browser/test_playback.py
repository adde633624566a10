"""Previews in a real browser, and the change from one to its proxy."""

import os
import re

import pytest
from playwright.sync_api import expect

from annotations.media.encoding import ffmpeg_program
from tests.browser.steps import Workspace, button
from tests.live_server import LiveServer, eventually
from tests.support.videos import H264, ffmpeg, flag_as_turned, numbered_video
from tests.web_helpers import upload

FRAMES = 40
# Every step backwards is a seek of its own. The picture is turned back to how it is stored.
STEP_BACK_THROUGH = """async ([frames, turned]) => {
    const video = document.querySelector("video"), numbers = [];
    const canvas = new OffscreenCanvas(10, 4).getContext("2d", {willReadFrequently: true});
    if (turned) canvas.setTransform(0, 1, -1, 0, 10, 0);
    for (let frame = frames - 1; frame >= 0; frame--) {
        for (let waits = 0; video.dataset.frame !== String(frame); waits++) {
            if (waits > 2000) throw new Error(`Frame ${video.dataset.frame} is shown for ${frame}`);
            await new Promise(requestAnimationFrame);
        }
        canvas.drawImage(video, 0, 0, ...(turned ? [4, 10] : [10, 4]));
        const green = canvas.getImageData(0, 0, 10, 1).data.filter((_, index) => index % 4 === 1);
        numbers.unshift(green.reduce((number, level, bit) => number + ((level > 110) << bit), 0));
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft", bubbles: true}));
    }
    return numbers;
}"""
# A busy page hears of a new file's first frame before it hears that it can seek.
NOTE_FRAMES_SHOWN = """video => {
    const shown = [];
    const keepBusy = () => {
        for (const until = performance.now() + 30; performance.now() < until; );
        if (video.ariaBusy === "true") scheduler.postTask(keepBusy);
    };
    video.addEventListener("emptied", keepBusy);
    new MutationObserver(() => shown.push(video.dataset.frame)).observe(video, {attributes: true});
    return shown;
}"""


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    """While this file exists, the server can't convert."""
    return tmp_path_factory.mktemp("programs") / "broken"


@pytest.fixture(scope="module")
def server(tmp_path_factory, broken):
    program = broken.with_name("ffmpeg")
    failing = f'case "$*" in *video.mp4*) test -e {broken} && exit 1; esac'
    program.write_text(f'#!/bin/sh\n{failing}\nexec {ffmpeg_program()} "$@"\n')
    program.chmod(0o755)
    path = f"{broken.parent}:{os.environ['PATH']}"
    with LiveServer(tmp_path_factory.mktemp("data"), "--queues", "media", PATH=path) as server:
        yield server


@pytest.fixture(scope="module")
def api(server):
    client = server.owner()
    yield client
    client.close()


@pytest.fixture
def preview(api, page, broken):
    """Opens a file's preview. Returns the workspace, and a function that has the proxy made."""

    def open_preview(file):
        broken.touch()
        project = api.post("/api/projects/", json={"name": "Trial"}).json()["id"]
        api.post("/api/characters/", json={"project": project, "name": "Ada"})
        url = upload(api, project, file.read_bytes(), file.name)
        ended = {"project": project, "ended": True}
        [job] = eventually(lambda: api.get("/api/jobs/", params=ended).json()["results"][:-1], 60)
        assert (job["kind"], job["state"]) == ("make_proxy", "failed")
        page.goto(f"/projects/{project}/videos/{api.get(url).json()['id']}")
        workspace = Workspace(page)

        def convert():
            broken.unlink()
            api.post(f"/api/jobs/{job['id']}/retry/").raise_for_status()
            expect(workspace.video).to_have_attribute("src", re.compile("/proxy/"))
            expect(workspace.video).to_have_attribute("aria-busy", "false")

        return workspace, convert

    return open_preview


def uneven_late_and_surround(folder):
    options = ("-vf", "select='not(between(n,9,16)+eq(n,27))',scale=80:96,setsar=2", "-output_ts_offset", 7)
    sound = ("-c:a", "ac3", "-ac", 6)
    file = numbered_video(folder / "a.mkv", *options, *sound, frames=FRAMES, rate=10, sound_seconds=5)
    return file, [*range(9), *range(17, 27), *range(28, FRAMES)]


def trimmed_by_an_edit_list(folder):
    whole = numbered_video(folder / "a.mp4", frames=FRAMES, rate="24000/1001", sound_seconds=1)
    ffmpeg("-ss", "0.69", "-i", whole, "-c", "copy", folder / "cut.mp4")
    return folder / "cut.mp4", list(range(17, FRAMES))


def open_groups(folder):
    options = (*H264, "-x264-params", "open-gop=1:b-adapt=0:scenecut=0", "-g", 10)
    return numbered_video(folder / "a.ts", *options, frames=FRAMES, rate="30000/1001"), list(range(FRAMES))


def turned(folder):
    flag_as_turned(numbered_video(folder / "a.mp4", frames=20, rate=60), folder / "b.mov", 90)
    return folder / "b.mov", list(range(20))


@pytest.mark.parametrize("make", [uneven_late_and_surround, trimmed_by_an_edit_list, open_groups, turned])
def test_a_preview_shows_each_frame_under_its_number(preview, tmp_path, make):
    file, numbers = make(tmp_path)
    workspace, _ = preview(file)
    width, height = workspace.video.evaluate("video => [video.videoWidth, video.videoHeight]")
    assert (width, height) == (workspace.details["width"], workspace.details["height"])
    workspace.press("Space")
    workspace.expect_frame(len(numbers) - 1)
    workspace.page.wait_for_function("() => document.querySelector('video').paused")
    assert workspace.page.evaluate(STEP_BACK_THROUGH, [len(numbers), make is turned]) == numbers


def test_the_proxy_takes_over_at_the_same_frame(preview, numbered_file):
    workspace, convert = preview(numbered_file)
    workspace.go_to(31)
    shown = workspace.video.evaluate_handle(NOTE_FRAMES_SHOWN)
    convert()
    assert set(shown.json_value()) == {"31"}
    assert workspace.number_in_picture() == 31
    assert workspace.video.evaluate("video => video.paused")


def test_the_proxy_takes_over_while_someone_plays_and_marks(preview, tmp_path):
    workspace, convert = preview(numbered_video(tmp_path / "a.mp4", frames=200, rate=2))
    workspace.go_to(20)
    workspace.press("]", "Space", "1")
    convert()
    then = int(workspace.video.get_attribute("data-frame"))
    expect(workspace.video).not_to_have_attribute("data-frame", str(then))
    assert workspace.video.evaluate("video => [video.paused, video.playbackRate]") == [False, 1.5]
    workspace.press("1")
    [[(start, end)]] = workspace.saved()
    assert 20 <= start <= then < end


def test_a_stall_and_a_failure_are_shown_and_can_be_got_over(preview, numbered_file, page):
    workspace, _ = preview(numbered_file)
    workspace.go_to(12)
    expect(page).to_have_url(re.compile("frame=12"))
    held = []
    page.route("**/preview/*", lambda route: held.append(route))
    page.reload()
    expect(page.get_by_role("status", name="Loading the video")).to_be_visible()
    eventually(lambda: page.wait_for_timeout(20) or held, 60)
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("The video stopped loading")
    page.unroute("**/preview/*")
    button(page, "Try again").click()
    workspace.expect_frame(12)
    expect(page.get_by_role("status", name="Loading the video")).to_be_hidden()
