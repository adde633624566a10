import io
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from annotations.errors import UserError
from annotations.media.pictures import is_picture_name, read_picture, write_jpeg
from tests.support.videos import numbered_frame

CLEAN = Image.fromarray(numbered_frame(5))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    file.seek(0)
    return file


def assert_like(rgb, image):
    expected = np.asarray(image.convert("RGB"))
    assert (rgb.shape, rgb.dtype) == (expected.shape, np.uint8)
    assert np.abs(rgb.astype(int) - expected).mean() < 4


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[(kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF")],
        ("JPEG", "L"),
        ("JPEG", "CMYK"),
        ("PNG", "RGBA"),
        ("PNG", "LA"),
        ("GIF", "P"),
    ],
)
def test_every_encoding_gives_the_same_picture(kind, mode):
    image = CLEAN.convert(mode)
    assert_like(read_picture(saved(image, kind), "face"), image)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_picture_turned_by_exif_comes_out_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = CLEAN.transpose(Image.Transpose.ROTATE_90)
    assert_like(read_picture(saved(sideways, kind, exif=exif.tobytes()), "face"), CLEAN)


def test_sixteen_bit_grey_keeps_its_shades():
    grey = CLEAN.convert("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert_like(read_picture(saved(deep, "PNG"), "face"), grey)


def test_transparent_parts_turn_white():
    assert read_picture(saved(Image.new("RGBA", (40, 40)), "PNG"), "face").min() == 255


def test_48_megapixels_are_shrunk_and_40_pixels_are_kept():
    assert read_picture(saved(Image.new("L", (8000, 6000)), "JPEG"), "face").shape == (1536, 2048, 3)
    assert read_picture(saved(Image.new("L", (40, 40)), "JPEG"), "face").shape == (40, 40, 3)


@pytest.mark.parametrize("side", [15_000, 60_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(side):
    data = bytearray(saved(CLEAN, "PNG").read())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(UserError, match=r"huge\.png is over the limit of 210 megapixels"):
        read_picture(io.BytesIO(data), "huge.png")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_truncated_picture_is_refused(kind):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), kind).read()
    with pytest.raises(UserError, match="face is damaged or truncated"):
        read_picture(io.BytesIO(data[: len(data) // 2]), "face")


def test_other_files_are_refused(tmp_path):
    with pytest.raises(UserError, match=r"a\.png is not a picture"):
        read_picture(io.BytesIO(b"<svg/>"), "a.png")
    with pytest.raises(UserError, match=r"a\.png can't be read: No such file"):
        read_picture(tmp_path / "a.png", "a.png")


def test_a_written_jpeg_reads_back(tmp_path):
    write_jpeg(np.asarray(CLEAN), tmp_path / "portrait")
    assert_like(read_picture(tmp_path / "portrait", "portrait"), CLEAN)


def test_pictures_are_known_by_suffix_in_any_case_unless_hidden():
    names = ["0_a.PNG", "0_b.jpeg", "0_c.HEIC", ".DS_Store", "._0_a.png", "Thumbs.db"]
    assert list(filter(is_picture_name, names)) == names[:3]
