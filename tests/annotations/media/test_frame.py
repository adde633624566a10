import numpy as np
import pytest

from annotations.media.decode import read_frame
from annotations.media.preview import make_preview
from annotations.media.probe import probe
from annotations.media.proxy import make_proxy
from tests.support.videos import (
    H264,
    encode,
    ffmpeg,
    flag_as_turned,
    frame_number,
    numbered_frame,
    numbered_video,
)

SKIN = (200, 140, 110)
GREEN = (40, 180, 60)


def shown(path):
    """The first frame, from the file, from its proxy, and from its preview if it can have one."""
    video = probe(path)
    make_proxy(video, path.with_name("proxy.mp4"), lambda _: None)
    make_preview(video, path.with_name("preview.mp4"), lambda _: None)
    return [read_frame(probe(each), 0).rgb().astype(int) for each in (path, *path.parent.glob("pr*.mp4"))]


def flat(colour, size=(96, 160)):
    return [np.full((*size, 3), colour, np.uint8)] * 2


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_rotation_and_mirror_flags_are_applied(tmp_path, degrees, mirrored):
    flag_as_turned(numbered_video(tmp_path / "a.mp4", frames=2), tmp_path / "b.mp4", degrees, mirrored)
    expected = np.rot90(numbered_frame(0), degrees // 90)
    expected = np.fliplr(expected) if mirrored else expected
    for picture in shown(tmp_path / "b.mp4"):
        assert picture.shape == expected.shape
        assert np.abs(picture - expected).mean() < 5


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_non_square_pixels_are_shown_unstretched(tmp_path, name):
    for picture in shown(numbered_video(tmp_path / name, "-vf", "scale=80:96,setsar=2")):
        assert picture.shape == (96, 160, 3)


def test_a_shape_that_only_the_container_states_is_kept(tmp_path):
    stored = numbered_video(tmp_path / "a.mp4", "-vf", "scale=80:96,setsar=1", frames=2)
    ffmpeg("-i", stored, "-c", "copy", "-aspect", "160:96", tmp_path / "b.mkv")
    assert [picture.shape for picture in shown(tmp_path / "b.mkv")] == [(96, 160, 3)] * 3


def test_frames_shrink_to_fit_and_never_grow(tmp_path):
    frame = read_frame(probe(numbered_video(tmp_path / "a.mp4", frames=6)), 5)
    small = frame.rgb(50)
    assert (small.shape, small.dtype, small.flags.c_contiguous) == ((30, 50, 3), np.uint8, True)
    assert frame_number(small) == 5
    assert frame.rgb(1000).shape == (96, 160, 3)


@pytest.mark.parametrize("levels", ["tv", "pc"])
@pytest.mark.parametrize(("matrix", "tag"), [("bt601", "smpte170m"), ("bt709", "bt709")])
def test_colours_follow_the_files_matrix_and_range(tmp_path, matrix, tag, levels):
    convert = f"scale=out_color_matrix={matrix}:out_range={levels}"
    path = encode(tmp_path / "a.mp4", flat(GREEN), "-vf", convert, "-colorspace", tag, "-color_range", levels)
    for picture in shown(path):
        assert picture[48, 80] == pytest.approx(GREEN, abs=4)


@pytest.mark.parametrize(("size", "matrix"), [((480, 640), "bt601"), ((720, 1280), "bt709")])
def test_an_untagged_file_takes_the_usual_matrix_for_its_size(tmp_path, size, matrix):
    convert = f"scale=out_color_matrix={matrix},format=yuv420p,setparams=colorspace=unknown"
    for picture in shown(encode(tmp_path / "a.mp4", flat(GREEN, size), "-vf", convert)):
        assert picture[48, 80] == pytest.approx(GREEN, abs=4)


@pytest.mark.parametrize("transfer", ["smpte2084", "arib-std-b67"])
def test_hdr_looks_like_the_picture_it_was_made_from(tmp_path, transfer):
    to_hdr = (
        "format=gbrp,zscale=tin=bt709:pin=bt709:rin=pc:min=gbr"
        f":t={transfer}:p=bt2020:m=bt2020nc:r=tv:npl=203,format=yuv420p10le"
    )
    tags = ("-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc")
    hevc = ("-c:v", "libx265", "-x265-params", "log-level=none")
    for picture in shown(encode(tmp_path / "a.mp4", flat(SKIN), *hevc, "-vf", to_hdr, *tags)):
        assert picture[48, 80] == pytest.approx(SKIN, abs=12)


def test_interlaced_movement_is_not_combed(tmp_path):
    fields = [np.zeros((96, 160, 3), np.uint8) for _ in range(12)]
    for number, field in enumerate(fields):
        field[:, number * 12 : number * 12 + 12] = 255
    weave = ("-vf", "interlace=lowpass=0", "-flags", "+ildct+ilme")
    path = encode(tmp_path / "a.ts", fields, *H264, *weave, rate=50)
    woven = np.frombuffer(ffmpeg("-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"), np.uint8)

    def combing(picture):
        return np.abs(np.diff(picture[8:-8].astype(int), axis=0)).mean()

    assert combing(woven.reshape(-1, 96, 160, 3)[2]) > 20
    assert combing(read_frame(probe(path), 2).rgb()) < 2
