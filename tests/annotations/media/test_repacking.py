import av
import numpy as np
import pytest

from annotations.media.decode import decode
from annotations.media.probe import probe
from annotations.media.repacking import write_as_mp4
from tests.support.videos import ffmpeg, flag_as_turned, frame_number, numbered_video
from tracking.engine.opencv import cv2

HEVC = ("-c:v", "libx265", "-x265-params", "log-level=error:keyint=12", "-pix_fmt", "yuv420p")
HLG = ("-pix_fmt", "yuv420p10le", "-color_trc", "arib-std-b67", "-colorspace", "bt2020nc")
DROPPED = ("-vf", "select='lt(n,7)+gt(n,11)*mod(n,7)'")


def repacked(source):
    video, target = probe(source), source.with_name("vct1.mp4")
    write_as_mp4(video, target, lambda share: None)
    copy = probe(target)
    assert copy.clock.edges == pytest.approx(video.clock.edges, abs=1e-4)
    assert copy.has_audio == video.has_audio
    return video, copy


def pixels(video, start=0):
    return np.array([frame.rgb() for frame in decode(video, start)])


def numbers_in_opencv(video):
    """As the ViCTer paper's code reads it."""
    capture = cv2.VideoCapture(str(video.path))
    return [frame_number(capture.retrieve()[1]) for _ in iter(capture.grab, False)]


@pytest.mark.parametrize("ending", ["mov", "mkv"])
@pytest.mark.parametrize("options", [(), DROPPED, HEVC, (*HEVC, *HLG, *DROPPED)])
def test_h264_and_hevc_keep_every_pixel(tmp_path, ending, options):
    video, copy = repacked(numbered_video(tmp_path / f"a.{ending}", *options, sound_seconds=2))

    assert np.array_equal(pixels(copy), pixels(video))
    assert np.array_equal(pixels(copy, 23), pixels(video)[23:])
    assert numbers_in_opencv(copy) == [frame_number(picture) for picture in pixels(video)]


def test_a_phones_trimmed_clip_stays_upright_and_does_not_say_where_it_was_filmed(tmp_path):
    lying = numbered_video(tmp_path / "lying.mov", *HEVC, "-vf", "transpose=1")
    flag_as_turned(lying, tmp_path / "turned.mov", 90)
    place = ("-metadata", "location=+48.8584+002.2945/")
    ffmpeg("-ss", 0.2, "-i", tmp_path / "turned.mov", "-c", "copy", *place, tmp_path / "a.mov")
    assert b"48.8584" in (tmp_path / "a.mov").read_bytes()

    video, copy = repacked(tmp_path / "a.mov")

    assert np.array_equal(pixels(copy), pixels(video))
    assert numbers_in_opencv(copy) == list(range(5, 50))
    with av.open(copy.path) as container:
        assert "location" not in container.metadata


@pytest.mark.parametrize(
    ("name", "options"), [("a.webm", ("-c:v", "libvpx")), ("a.avi", ("-c:v", "mpeg4")), ("a.ts", HEVC)]
)
def test_other_videos_are_converted(tmp_path, name, options):
    _, copy = repacked(numbered_video(tmp_path / name, *options))

    assert numbers_in_opencv(copy) == list(range(50))
    with av.open(copy.path) as container:
        assert container.streams.video[0].codec_context.name == "h264"
