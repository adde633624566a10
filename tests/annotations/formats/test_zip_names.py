import io
import struct
import zipfile
import zlib

import pytest

from annotations.errors import UserError
from annotations.formats.zip_names import member_names
from tests.support.zips import zipped


def members(names, code_page):
    data = zipped({name.encode(code_page): b"" for name in names})
    return zipfile.ZipFile(io.BytesIO(data)).infolist()


@pytest.mark.parametrize(
    ("code_page", "language", "folders"),
    [
        ("cp437", "", ["Zoë", "José"]),
        ("cp850", "en-GB,en;q=0.9", ["Søren", "João", "Þór"]),
        ("cp850", "ru", ["Zoë"]),
        ("cp852", "pl-PL", ["Łukasz", "Małgorzata"]),
        ("cp857", "tr", ["Ayşe", "Çağrı"]),  # noqa: RUF001
        ("cp866", "ru-RU", ["Анна", "Пётр"]),
        ("cp737", "el", ["Ελένη"]),
        ("cp932", "ja", ["山田さん", "ソラ", "能"]),  # The second byte of ソ and of 能 is a backslash.
        ("gbk", "zh-CN,zh;q=0.9", ["李雷", "韩梅梅"]),
        ("cp950", "zh-TW", ["許功蓋"]),
        ("cp949", "ko-KR", ["김철수"]),
        ("utf-8", "ja", ["Zoë", "李"]),
    ],
)
def test_names_are_read_in_the_code_page_of_the_users_language(code_page, language, folders):
    names = [f"{folder}/{folder} 1.jpg" for folder in folders]
    assert member_names(members(names, code_page), "cast.zip", language) == names


@pytest.mark.parametrize(("code_page", "folder"), [("gbk", "李雷"), ("cp949", "김철수"), ("cp932", "山田")])
def test_folders_that_could_be_in_several_languages_are_refused(code_page, folder):
    with pytest.raises(UserError, match=r"cast\.zip are in a Windows code page"):
        member_names(members([f"{folder}/1.jpg"], code_page), "cast.zip", "en")


def test_a_pictures_own_name_never_stops_an_import():
    [name] = member_names(members(["Ada/图片.jpg"], "gbk"), "cast.zip", "en")
    assert (name[:4], name[-4:]) == ("Ada/", ".jpg")


def test_a_name_that_is_repeated_in_unicode_needs_no_guess():
    [member] = members(["李雷/1.jpg"], "gbk")
    field = struct.pack("<BL", 1, zlib.crc32("李雷/1.jpg".encode("gbk"))) + "李雷/1.jpg".encode()
    member.extra = struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    assert member_names([member], "cast.zip", "en") == ["李雷/1.jpg"]
