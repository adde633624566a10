"""Whatever the container, the clock, the decoder, the preview and the proxy agree on every frame."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from annotations.errors import UserError
from annotations.media.decode import decode, decode_each, read_frame
from annotations.media.preview import make_preview
from annotations.media.probe import probe
from annotations.media.proxy import make_proxy
from annotations.media.stills import Stills
from tests.support.videos import (
    H264,
    HEIGHT,
    WIDTH,
    encode,
    ffmpeg,
    frame_number,
    numbered_frame,
    numbered_video,
)

X265 = ("-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "keyint=12:log-level=none")
MPEG2 = ("-c:v", "mpeg2video", "-bf", "2", "-g", "12", "-q:v", "3")
DROP = ("-vf", "select='not(between(n,10,19)+eq(n,30))'")
KEPT = [*range(10), *range(20, 30), *range(31, 50)]

ENCODINGS = {
    "h264.mp4": (),
    "h264.mov": (),
    "h264.mkv": (),
    "h264.avi": (),
    "h264.ts": (),
    "h264.flv": (),
    "fragmented.mp4": ("-movflags", "frag_keyframe+empty_moov"),
    "open_gop.mp4": (*H264, "-x264-params", "open-gop=1:b-adapt=0:scenecut=0"),
    "open_gop.ts": (*H264, "-x264-params", "open-gop=1:b-adapt=0:scenecut=0"),
    "open_gop.avi": (*H264, "-x264-params", "open-gop=1:b-adapt=0:scenecut=0"),
    "late_start.mp4": ("-output_ts_offset", "0.85"),
    "late_start.mkv": ("-output_ts_offset", "7"),
    "clock_wraps.ts": ("-output_ts_offset", "95441.5"),
    "interlaced.ts": (*H264, "-flags", "+ildct+ilme", "-vf", "setfield=tff"),
    "ten_bit_hevc.mp4": (*X265, "-pix_fmt", "yuv420p10le"),
    "hevc.mkv": (*X265, "-pix_fmt", "yuv420p"),
    "odd_size.mkv": ("-c:v", "libx264", "-pix_fmt", "yuv444p", "-vf", "scale=161:97,setsar=1"),
    "vp8.webm": ("-c:v", "libvpx", "-g", "12", "-pix_fmt", "yuv420p"),
    "vp9.webm": ("-c:v", "libvpx-vp9", "-g", "12", "-deadline", "realtime", "-pix_fmt", "yuv420p"),
    "live.webm": ("-c:v", "libvpx", "-g", "12", "-live", "1", "-pix_fmt", "yuv420p"),
    "mpeg4.avi": ("-c:v", "mpeg4", "-bf", "2", "-g", "12", "-q:v", "3"),
    "mjpeg.avi": ("-c:v", "mjpeg", "-q:v", "3"),
    "mpeg2.ts": MPEG2,
    "mpeg2.mpg": MPEG2,
    "wmv2.wmv": ("-c:v", "wmv2", "-q:v", "3"),
}
COPIED = {
    *("h264.mp4", "h264.mov", "h264.mkv", "h264.ts", "h264.flv", "fragmented.mp4"),
    *("open_gop.mp4", "open_gop.ts", "late_start.mp4", "late_start.mkv", "clock_wraps.ts"),
}


def numbers(frames):
    return [frame_number(frame.rgb()) for frame in frames]


def assert_shows(path, expected, times):
    """Returns whether the video has a preview."""
    video = probe(path)
    assert video.clock.edges[:-1] == pytest.approx(times, abs=0.001)
    frames = list(decode(video))
    assert [frame.index for frame in frames] == list(range(len(expected)))
    assert numbers(frames) == expected
    assert numbers(read_frame(video, index) for index in range(len(expected))) == expected
    assert numbers(decode_each(video, range(0, len(expected), 7))) == expected[::7]

    proxy, preview = path.with_name("proxy.mp4"), path.with_name("preview.mp4")
    make_proxy(video, proxy, lambda _: None)
    assert bool(make_preview(video, preview, lambda _: None)) == preview.exists()
    for played in (probe(each) for each in (proxy, preview) if each.exists()):
        assert numbers(decode(played)) == expected
        assert played.packets.first_time + played.clock.edges == pytest.approx(video.clock.edges, abs=0.001)
        stills = Stills(played.path, video.clock)
        assert [frame_number(stills.rgb(index, WIDTH)) for index in range(len(expected))] == expected
    return preview.exists()


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_encoding_gives_the_clean_files_frames(tmp_path, name):
    made = numbered_video(tmp_path / name, *ENCODINGS[name])
    upload = made.rename(tmp_path / "original")
    assert assert_shows(upload, list(range(50)), np.arange(50) / 25) == (name in COPIED)
    assert probe(upload).clock.duration == pytest.approx(2, abs=0.001)


@pytest.mark.parametrize("rate", [10, 24000 / 1001, 30000 / 1001, 60, 240])
def test_frames_keep_their_numbers_at_any_rate(tmp_path, rate):
    assert_shows(numbered_video(tmp_path / "a.mp4", rate=rate), list(range(50)), np.arange(50) / rate)


@pytest.mark.parametrize("name", ["h264.mp4", "h264.mkv", "h264.ts", "mjpeg.avi"])
def test_dropped_frames_leave_the_others_at_their_own_times(tmp_path, name):
    assert_shows(numbered_video(tmp_path / name, *ENCODINGS[name], *DROP), KEPT, np.array(KEPT) / 25)


def test_frames_stamped_in_the_order_of_decoding_are_put_right(tmp_path):
    """As ffmpeg stamps them when it wraps a camera's bare stream."""
    stamped = ("-c", "copy", "-bsf:v", "setts=pts=N*DURATION:dts=N*DURATION")
    ffmpeg("-i", numbered_video(tmp_path / "a.mp4"), *stamped, tmp_path / "wrapped.mp4")
    assert not assert_shows(tmp_path / "wrapped.mp4", list(range(50)), np.arange(50) / 25)


def test_frames_hidden_by_an_edit_list_are_left_out(tmp_path):
    ffmpeg("-ss", "0.68", "-i", numbered_video(tmp_path / "a.mp4"), "-c", "copy", tmp_path / "cut.mp4")
    assert assert_shows(tmp_path / "cut.mp4", list(range(17, 50)), np.arange(33) / 25)


@pytest.mark.parametrize("name", ["h264.ts", "open_gop.ts", "mpeg2.ts"])
def test_a_recording_that_starts_between_keyframes_starts_at_its_first_whole_frame(tmp_path, name):
    whole = numbered_video(tmp_path / name, *ENCODINGS[name]).read_bytes()
    path = tmp_path / "late.ts"
    path.write_bytes(whole[len(whole) // 188 // 3 * 188 :])
    first = frame_number(read_frame(probe(path), 0).rgb())
    assert 12 <= first <= 24
    assert_shows(path, list(range(first, 50)), np.arange(50 - first) / 25)


def test_recordings_joined_end_to_end_follow_one_another(tmp_path):
    parts = [encode(tmp_path / f"{k}.ts", [numbered_frame(k + n) for n in range(30)]) for k in (0, 30)]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert_shows(tmp_path / "joined.ts", list(range(60)), np.arange(60) / 25)


def test_a_change_of_resolution_midway_keeps_the_first_size(tmp_path):
    first = numbered_video(tmp_path / "a.ts", *ENCODINGS["interlaced.ts"], frames=10)
    second = numbered_video(tmp_path / "b.ts", "-s", "320x192", frames=10)
    (tmp_path / "joined.ts").write_bytes(first.read_bytes() + second.read_bytes())
    frames = list(decode(probe(tmp_path / "joined.ts")))
    assert numbers(frames) == [*range(10), *range(10)]
    assert {frame.rgb().shape for frame in frames} == {(HEIGHT, WIDTH, 3)}


def test_a_change_of_resolution_midway_rules_out_a_preview(tmp_path):
    parts = [numbered_video(tmp_path / f"{size}.ts", "-s", size, frames=10) for size in ("160x96", "320x192")]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert not make_preview(probe(tmp_path / "joined.ts"), tmp_path / "preview.mp4", lambda _: None)


def test_a_video_of_one_frame_works(tmp_path):
    assert_shows(numbered_video(tmp_path / "a.mp4", frames=1), [0], [0])


def test_a_stretch_is_decoded_alone(tmp_path):
    video = probe(numbered_video(tmp_path / "a.mp4"))
    assert numbers(decode(video, 14, 27, threads=1)) == list(range(14, 27))
    assert numbers(decode(video, 48, 1000)) == [48, 49]
    assert numbers(decode(video, 20, 20)) == []
    assert numbers(decode_each(video, [0, 3, 30, 31, 49])) == [0, 3, 30, 31, 49]


@pytest.mark.parametrize("index", [-1, 50])
def test_a_frame_outside_the_video_is_refused(tmp_path, index):
    with pytest.raises(UserError, match="its frames are 0 to 49"):
        read_frame(probe(numbered_video(tmp_path / "a.mp4")), index)


def test_kept_frames_convert_on_many_threads_at_once(tmp_path):
    frames = list(decode(probe(numbered_video(tmp_path / "a.mp4"))))
    work = [(frame, side) for frame in frames for side in (40, 96, None)]
    with ThreadPoolExecutor(4) as pool:
        seen = pool.map(lambda job: frame_number(job[0].rgb(job[1])), work)
    assert list(seen) == [frame.index for frame, _ in work]


def blank_out(path, first, last):
    """Overwrite those frames with zeros, as an unfinished download leaves them."""
    rows = probe(path).packets.key_rows
    start, stop = rows["position"][first - 1], rows["position"][last]
    data = bytearray(path.read_bytes())
    data[start:stop] = bytes(stop - start)
    path.write_bytes(data)
    return probe(path)


def test_a_few_damaged_frames_show_the_last_good_one(tmp_path):
    video = blank_out(numbered_video(tmp_path / "a.mp4", "-g", "1"), 20, 22)
    expected = [*range(20), 19, 19, 19, *range(23, 50)]
    assert numbers(decode(video)) == expected
    assert numbers(read_frame(video, index) for index in range(50)) == expected
    assert not make_preview(video, tmp_path / "preview.mp4", lambda _: None)


def test_a_long_damaged_stretch_is_reported_with_its_time(tmp_path):
    video = blank_out(numbered_video(tmp_path / "a.mp4", "-g", "1", frames=400), 50, 390)
    with pytest.raises(UserError, match=r"a\.mp4 is damaged: it can't be decoded from 2\.0 s on"):
        list(decode(video))
