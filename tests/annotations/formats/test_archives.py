import io
import unicodedata
import zipfile

import pytest

from annotations.errors import UserError
from annotations.formats import archives
from tests.support.zips import zipped


def read(data):
    return {str(entry.path): entry.open().read() for entry in archives.read_zip(io.BytesIO(data), "cast.zip")}


def test_what_systems_leave_in_a_zip_is_passed_over():
    clutter = ["__MACOSX/Ada/._1.jpg", "Ada/.DS_Store", "Ada/Thumbs.db", "Ada/", ".git/config"]
    assert read(zipped({"Ada/1.jpg": b"1", **dict.fromkeys(clutter, b"")})) == {"Ada/1.jpg": b"1"}


@pytest.mark.parametrize(
    "name",
    [
        "Zoë/1.jpg",
        "./Zoë/1.jpg",
        "Zoë\\1.jpg",
        "Zoë/1.jpg".encode(),
        "Zoë/1.jpg".encode("cp437"),
        unicodedata.normalize("NFD", "Zoë/1.jpg").encode(),
    ],
)
def test_a_name_is_the_same_from_every_system(name):
    assert read(zipped({name: b"1"})) == {"Zoë/1.jpg": b"1"}


@pytest.mark.parametrize("name", ["../x.jpg", "a/../../x.jpg", "/x.jpg", "..\\x.jpg", "C:\\x.jpg"])
def test_a_path_that_climbs_out_refuses_the_whole_zip(name):
    with pytest.raises(UserError, match=r"cast\.zip holds a path that leads out"):
        read(zipped({"Ada/1.jpg": b"1", name: b"2"}))


def with_directory_field(data, offset, value):
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


SMALL = zipped({"Ada/1.jpg": bytes(range(256)) * 9})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_directory_field(SMALL, 24, (2**31).to_bytes(4, "little")), "would unpack to 2,048 MiB"),
        (with_directory_field(SMALL, 24, (9).to_bytes(4, "little")), "Ada/1.jpg in cast.zip is damaged"),
        (with_directory_field(SMALL, 8, b"\x01"), "needs a password"),
        (zipped({"1.jpg": b"1"}, zipfile.ZIP_BZIP2), "unusual compression"),
        (SMALL[:60] + bytes(40) + SMALL[100:], "Ada/1.jpg in cast.zip is damaged"),
        (SMALL[:-30], "cast.zip is not a zip, or is damaged or truncated"),
        (b"", "cast.zip is not a zip"),
    ],
    ids=["huge", "understated", "locked", "bzip2", "corrupt", "truncated", "empty"],
)
def test_a_zip_that_is_unsafe_or_unreadable_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read(data)


def test_a_zip_of_too_many_files_is_refused():
    with pytest.raises(UserError, match="limit of 20,000 files"):
        read(zipped(dict.fromkeys(map(str, range(20_001)), b""), zipfile.ZIP_STORED))
