import av
import imageio_ffmpeg
import numpy as np
import pytest

from annotations.errors import UserError
from annotations.media.decode import decode
from annotations.media.encoding import ffmpeg_program
from annotations.media.preview import make_preview
from annotations.media.probe import probe
from annotations.media.proxy import make_proxy
from tests.support.videos import encode, ffmpeg, frame_number, numbered_video


@pytest.fixture(params=["from PATH", "bundled"])
def either_ffmpeg(request, monkeypatch):
    if request.param == "bundled":
        monkeypatch.setenv("PATH", "")
        assert ffmpeg_program() == imageio_ffmpeg.get_ffmpeg_exe()


def proxy_of(path, make=make_proxy):
    target = path.with_name("proxy.mp4")
    make(probe(path), target, lambda _: None)
    return target


@pytest.mark.usefixtures("either_ffmpeg")
def test_the_proxy_is_h264_with_sound_and_frequent_keyframes(tmp_path):
    source = numbered_video(
        tmp_path / "a.mkv", "-g", "250", "-vf", "select='lt(n,5)+gt(n,9)'", sound_seconds=5
    )
    target = proxy_of(source)
    with av.open(target) as container:
        assert [stream.cctx.name for stream in container.streams] == ["h264", "aac"]
        assert container.streams.video[0].cctx.format.name == "yuv420p"
        assert container.duration / av.time_base == pytest.approx(2, abs=0.05)
        keys = [float(p.pts * p.time_base) for p in container.demux(video=0) if p.is_keyframe]
    assert np.diff([*keys, 2]).max() < 0.6
    proxy = probe(target)
    assert proxy.clock.edges == pytest.approx(probe(source).clock.edges, abs=0.001)
    assert [frame_number(frame.rgb()) for frame in decode(proxy)] == [*range(5), *range(10, 50)]
    data = target.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.usefixtures("either_ffmpeg")
@pytest.mark.parametrize("name", ["b.mp4", "b.mkv", "b.ts"])
@pytest.mark.parametrize(("picture_at", "sound_at"), [(0, 0), (0.6, 0), (0, 0.4)])
def test_sound_stays_in_step_when_it_starts_apart_from_the_picture(tmp_path, name, picture_at, sound_at):
    picture = ("-itsoffset", picture_at, "-i", numbered_video(tmp_path / "a.mp4"))
    beep_after_a_second = "aevalsrc='sin(3000*t)*gte(t,1)':d=2"
    sound = ("-itsoffset", sound_at, "-f", "lavfi", "-i", beep_after_a_second)
    ffmpeg(*picture, *sound, "-c:v", "copy", "-c:a", "aac", tmp_path / name)
    for make in (make_proxy, make_preview):
        beep = next(time for time, peak in peaks(proxy_of(tmp_path / name, make)) if peak > 0.3)
        assert beep == pytest.approx(1 + sound_at - picture_at, abs=0.04)


def peaks(path):
    """The time and the highest sample, up to 1, of each 10 ms of sound."""
    with av.open(path) as container:
        cut = av.AudioResampler("fltp", frame_size=480)
        blocks = (block for frame in container.decode(audio=0) for block in cut.resample(frame))
        return [(block.time, block.to_ndarray().max()) for block in blocks]


def loudness_by_second(path):
    frames = peaks(path)
    return [bool(min(frames, key=lambda f: abs(f[0] - second - 0.5))[1] > 0.02) for second in range(4)]


def test_sound_carries_on_across_a_splice_from_stereo_to_surround(tmp_path):
    parts = [
        numbered_video(tmp_path / f"{n}.ts", "-c:a", "ac3", "-ac", n, "-af", mute, sound_seconds=2)
        for n, mute in [(2, "volume=0:enable='lt(t,1)'"), (6, "volume=0:enable='gt(t,1)'")]
    ]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert loudness_by_second(proxy_of(tmp_path / "joined.ts")) == [False, True, True, False]


@pytest.mark.parametrize(
    ("kept", "loud"), [("lt(t,1)+between(t,2,3)", [True, False, True, False]), ("0", [False] * 4)]
)
def test_missing_sound_is_silence(tmp_path, kept, loud):
    options = ("-af", f"aselect='{kept}'", "-c:a", "pcm_s16le")
    source = numbered_video(tmp_path / "a.mkv", *options, frames=100, sound_seconds=4)
    for make in (make_proxy, make_preview):
        assert loudness_by_second(proxy_of(source, make)) == loud


@pytest.mark.parametrize("name", ["a.mp4", "a.ts"])
def test_neither_copy_says_where_a_video_was_filmed(tmp_path, name):
    note = ("-bsf:v", f"h264_metadata=sei_user_data={'0' * 32}+48.8584N", "-metadata", "title=48.8584N")
    source = numbered_video(tmp_path / name, *note, frames=5)
    assert source.read_bytes().count(b"48.8584N") >= 2
    for make in (make_proxy, make_preview):
        assert b"48.8584N" not in proxy_of(source, make).read_bytes()


def test_a_large_video_is_shrunk(tmp_path):
    proxy = probe(proxy_of(encode(tmp_path / "a.mp4", [np.zeros((1080, 1920, 3), np.uint8)])))
    assert (proxy.width, proxy.height) == (1280, 720)


def test_progress_rises_to_one(tmp_path):
    shares = []
    make_proxy(probe(numbered_video(tmp_path / "a.mp4")), tmp_path / "proxy.mp4", shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_cancelling_leaves_nothing(tmp_path):
    def cancel_halfway(share):
        if share > 0.5:
            raise InterruptedError

    source = numbered_video(tmp_path / "a.mp4", sound_seconds=2)
    with pytest.raises(InterruptedError):
        make_proxy(probe(source), tmp_path / "proxy.mp4", cancel_halfway)
    assert list(tmp_path.iterdir()) == [source]


def put_on_path(folder, monkeypatch, script):
    program = folder / "ffmpeg"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    return program


def test_an_ffmpeg_that_lacks_what_proxies_need_is_passed_over(tmp_path, monkeypatch):
    put_on_path(tmp_path, monkeypatch, "echo 'Unknown encoder libx264' >&2; exit 1")
    assert ffmpeg_program() == imageio_ffmpeg.get_ffmpeg_exe()


@pytest.mark.parametrize(
    ("said", "error", "message"),
    [
        ("Conversion failed!", UserError, r"a\.mp4 can't be converted: Conversion failed"),
        ("No space left on device", OSError, "No space left"),
    ],
)
def test_a_failing_ffmpeg_is_reported_and_leaves_nothing(tmp_path, monkeypatch, said, error, message):
    video = probe(numbered_video(tmp_path / "a.mp4"))
    failing = f'case "$*" in *video.mp4*) echo "{said}" >&2; exit 1; esac'
    program = put_on_path(tmp_path, monkeypatch, failing)
    with pytest.raises(error, match=message):
        make_proxy(video, tmp_path / "proxy.mp4", lambda _: None)
    assert set(tmp_path.iterdir()) == {video.path, program}
