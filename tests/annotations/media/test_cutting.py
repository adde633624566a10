import av
import numpy as np
import pytest

from annotations.media.cutting import Piece, Reel
from annotations.media.decode import decode
from annotations.media.probe import probe
from annotations.media.sound import RATE
from tests.support.videos import ffmpeg, flag_as_turned, frame_number, numbered_video

# Out of order, touching, one frame long, and up to the last frame. None starts at a keyframe.
RANGES = [(30, 37), (5, 14), (14, 15), (3, 4), (38, 40)]
DROPPED = ("-vf", "select='lt(n,7)+gt(n,11)*mod(n,7)'")


def cut(target, pieces):
    Reel.of([Piece(*piece) for piece in pieces]).write(target, lambda share: None)
    return probe(target)


def numbers(video):
    return [frame_number(frame.rgb()) for frame in decode(video)]


@pytest.mark.parametrize(
    ("rate", "options"), [(10, ()), ("24000/1001", ()), ("30000/1001", ()), (60, ()), (25, DROPPED)]
)
def test_a_reel_holds_exactly_the_frames_asked_for_each_as_long_as_it_was(tmp_path, rate, options):
    video = probe(numbered_video(tmp_path / "a.mp4", *options, frames=50 if options else 40, rate=rate))
    shown, lengths = numbers(video), np.diff(video.clock.edges)
    assert len(shown) == 39 + (not options)
    ranges = [(start, min(end, len(shown))) for start, end in RANGES]
    wanted = [frame for start, end in ranges for frame in range(start, end)]

    reel = cut(tmp_path / "reel.mp4", [(video, start, end) for start, end in ranges])

    assert numbers(reel) == [shown[frame] for frame in wanted]
    assert np.diff(reel.clock.edges) == pytest.approx(lengths[wanted], abs=1e-4)


@pytest.mark.parametrize("options", [(), DROPPED])
def test_sound_stays_with_its_frames_through_many_cuts(tmp_path, options):
    picture = numbered_video(tmp_path / "picture.mp4", *options, rate="30000/1001")
    beep = probe(picture).clock.time_of(10)
    tone = f"aevalsrc='0.8*sin(6000*t)*between(t,{beep},{beep + 0.02})':d=2"
    ffmpeg("-i", picture, "-f", "lavfi", "-i", tone, "-c:v", "copy", "-c:a", "aac", tmp_path / "a.mp4")
    video = probe(tmp_path / "a.mp4")

    reel = cut(tmp_path / "reel.mp4", [(video, 5, 14)] * 20)

    with av.open(reel.path) as container:
        frames = list(container.decode(audio=0))
    loud = np.flatnonzero(abs(np.concatenate([frame.to_ndarray()[0] for frame in frames])) > 0.25)
    onsets = frames[0].time + loud[np.diff(loud, prepend=-RATE) > RATE / 20] / RATE
    assert onsets == pytest.approx(reel.clock.edges[5::9], abs=0.003)


def test_videos_of_other_shapes_with_and_without_sound_share_a_reel(tmp_path):
    loud = probe(numbered_video(tmp_path / "a.mp4", "-vf", "scale=320:192", sound_seconds=2))
    lying = numbered_video(tmp_path / "b.mp4", "-vf", "transpose=1", rate=10)
    flag_as_turned(lying, tmp_path / "turned.mp4", 90)

    reel = cut(tmp_path / "reel.mp4", [(probe(tmp_path / "turned.mp4"), 7, 9), (loud, 20, 23)])

    assert (numbers(reel), reel.width, reel.height, reel.has_audio) == ([7, 8, 20, 21, 22], 320, 192, True)
    assert reel.clock.duration == pytest.approx(0.32, abs=1e-3)
