import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from annotations.errors import UserError
from annotations.media.decode import decode
from annotations.media.probe import probe
from tests.support.videos import encode, ffmpeg, frame_number, numbered_frame, numbered_video


def refusal(path):
    with pytest.raises(UserError) as raised:
        probe(path, "My film.mp4")
    message = str(raised.value)
    assert message.startswith("My film.mp4 ")
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    ("name", "frames", "size"),
    [
        ("rotated.mp4", 240, (544, 1280)),
        ("vfr.mp4", 160, (1280, 544)),
        ("sar_16_11.mp4", 628, (1024, 576)),
        ("start_0.85s.mp4", 275, (640, 360)),
        ("hevc.mp4", 335, (1920, 1080)),
    ],
)
def test_real_files_hold_what_they_are_known_to(shared, name, frames, size):
    video = probe(shared / "samples/videos" / name)
    assert (video.clock.frames, (video.width, video.height)) == (frames, size)
    assert video.clock.time_of(0) == 0
    assert [frame.rgb().shape[1::-1] for frame in decode(video, frames - 2)] == [size, size]


def test_real_files_keep_their_own_timestamps(shared):
    assert probe(shared / "samples/videos/vfr.mp4").clock.time_of(101) == pytest.approx(6.298, abs=0.001)
    assert probe(shared / "samples/videos/start_0.85s.mp4").packets.first_time == pytest.approx(
        0.852, abs=0.001
    )


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.ts"])
def test_sound_longer_than_the_picture_adds_no_time(tmp_path, name):
    video = probe(numbered_video(tmp_path / name, "-bf", "0", sound_seconds=5))
    assert (video.has_audio, video.clock.frames) == (True, 50)
    assert video.clock.duration == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("name", ["Zoë 李 👀.mp4", "concat:a|b.mp4", "-i 100%d.mp4"])
def test_any_file_name_is_only_a_name(tmp_path, monkeypatch, name):
    path = numbered_video(tmp_path / "a.mp4").rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    video = probe(path.relative_to(tmp_path))
    assert (video.name, video.clock.frames, video.has_audio) == (name, 50, False)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_video_whose_title_is_not_utf8_opens(tmp_path, name):
    titles = ("-metadata", "title=Caf# cr#me", "-metadata:s:v", "title=Caf# cr#me")
    path = numbered_video(tmp_path / name, *titles, frames=3)
    assert b"Caf# cr#me" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Caf# cr#me", "Café crème".encode("latin-1")))
    assert [frame_number(frame.rgb()) for frame in decode(probe(path))] == [0, 1, 2]


def with_cover(source, target, *options):
    Image.new("RGB", (600, 600), "red").save(target.with_name("cover.jpg"))
    cover = ("-i", target.with_name("cover.jpg"), "-map", "1", "-map", "0", "-disposition:0", "attached_pic")
    ffmpeg("-i", source, *cover, "-c", "copy", *options, target)
    return target


def test_cover_art_is_not_taken_for_the_picture(tmp_path):
    video = probe(with_cover(numbered_video(tmp_path / "a.mp4"), tmp_path / "b.mp4"))
    assert (video.width, video.clock.frames) == (160, 50)


@pytest.mark.parametrize("name", ["a.mp3", "a.m4a", "a.wav", "a.flac", "a.ogg"])
def test_a_sound_file_is_refused_as_one(tmp_path, name):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=1", tmp_path / name)
    assert "is a sound file" in refusal((tmp_path / name).rename(tmp_path / "original"))


def test_a_sound_file_with_cover_art_is_still_a_sound_file(tmp_path):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=1", tmp_path / "a.mp3")
    assert "is a sound file" in refusal(with_cover(tmp_path / "a.mp3", tmp_path / "b.mp3"))


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.98])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("index_last.mp4", ()),
        ("index_first.mp4", ("-movflags", "+faststart")),
        ("a.mov", ()),
        ("a.mkv", ()),
        ("a.webm", ("-c:v", "libvpx", "-pix_fmt", "yuv420p")),
        ("a.avi", ()),
    ],
)
def test_a_truncated_video_is_refused_as_one(tmp_path, name, options, kept):
    whole = numbered_video(tmp_path / name, *options).read_bytes()
    (tmp_path / "original").write_bytes(whole[: int(len(whole) * kept)])
    assert "is truncated" in refusal(tmp_path / "original")


def test_bytes_that_a_camera_appended_are_not_truncation(tmp_path):
    path = numbered_video(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes() + b"camera settings follow")
    assert probe(path).clock.frames == 50


@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8", "original"])
@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nother.ts\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile other.ts\n",
        "file 'other.ts'\n",
    ],
)
def test_a_playlist_is_refused_though_the_video_it_names_is_there(tmp_path, name, text):
    numbered_video(tmp_path / "other.ts")
    (tmp_path / name).write_text(text)
    assert "is a playlist" in refusal(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Notes on the film\n" * 200, "is a text file"),
        (b"<!doctype html><title>Sign in</title>", "is a text file"),
        (b"PK\x03\x04" + bytes(500), "not a video in a known format"),
    ],
    ids=["empty", "text", "page", "zip"],
)
def test_other_files_are_refused_as_what_they_are(tmp_path, content, cause):
    (tmp_path / "a.mp4").write_bytes(content)
    assert cause in refusal(tmp_path / "a.mp4")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.avif"])
def test_a_picture_is_refused_as_one(tmp_path, name):
    Image.fromarray(numbered_frame(0)).save(tmp_path / name)
    assert "is a picture" in refusal(tmp_path / name)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "missing.mp4")
    assert "Is a directory" in refusal(tmp_path)


def test_a_video_past_the_limits_is_refused(tmp_path):
    wide = encode(tmp_path / "wide.mp4", [np.zeros((16, 8200, 3), np.uint8)])
    assert "8200x16, over the limit of 8192" in refusal(wide)
    long = numbered_video(tmp_path / "long.mkv", frames=100, rate="1/1000")
    assert "hours long, over the limit of 24" in refusal(long)


def test_reading_videos_and_tables_loads_no_heavy_library():
    code = (
        "import sys, annotations.media.decode, annotations.formats.cfiv;"
        "print(*{'torch', 'cv2', 'matplotlib', 'scipy', 'django'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b""
