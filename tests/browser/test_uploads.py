import hashlib
import math

import numpy as np
from playwright.sync_api import expect

from tests.browser.proxy import faulty_proxy
from tests.browser.steps import item, upload
from tests.support.videos import encode, ffmpeg, numbered_video


def test_a_bad_video_says_what_is_wrong_with_it(page, project, tmp_path):
    whole = numbered_video(tmp_path / "whole.mp4", "-movflags", "+faststart").read_bytes()
    (tmp_path / "half.mp4").write_bytes(whole[: len(whole) * 3 // 4])
    (tmp_path / "notes.mp4").write_text("Not a video.")
    (tmp_path / "nothing.mp4").touch()
    ffmpeg("-f", "lavfi", "-i", "sine=duration=1", tmp_path / "song.mp4")
    causes = {
        "half.mp4": "truncated",
        "notes.mp4": "a text file",
        "nothing.mp4": "empty",
        "song.mp4": "a sound file",
    }

    upload(page, *(tmp_path / name for name in causes))
    for name, cause in causes.items():
        expect(item(page, name).get_by_role("alert")).to_contain_text(f"{name} is {cause}")


def test_an_upload_resumes_past_a_body_limit_a_cut_and_a_reload(page, project, server, api, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (40, 96, 160, 3), np.uint8)
    video = encode(tmp_path / "noise.mp4", noise, "-qp", "4")
    size = video.stat().st_size

    with faulty_proxy(server.port, body_limit=size // 10, cut_after=size // 3) as proxy:
        address = f"127.0.0.1:{proxy.server_address[1]}"
        page.context.origins.add(address)
        page.goto(f"http://{address}/projects/{project}")
        upload(page, video)
        card = item(page, "noise.mp4")
        expect(card).to_contain_text("Connection lost. Trying again")

        page.on("dialog", lambda leaving: leaving.accept())
        page.reload()
        expect(card).to_contain_text("This upload was interrupted")
        upload(page, video)
        expect(card).to_contain_text("Connection lost. Trying again")

        page.get_by_role("link", name="ViCTer").click()
        uploading = page.get_by_role("link", name="Uploading 1 video")
        expect(uploading).to_be_visible()
        assert proxy.refusals
        proxy.cut_after = math.inf
        expect(uploading).to_be_hidden()

    assert proxy.uploaded == size
    page.goto(f"/projects/{project}")
    expect(card).to_contain_text("40 frames")
    [stored] = api.get(f"/api/videos/?project={project}").json()["results"]
    assert stored["sha256"] == hashlib.sha256(video.read_bytes()).hexdigest()
