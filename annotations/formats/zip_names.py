"""The names in a zip. Windows writes them in the code page of its own language, and doesn't say which."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from zipfile import ZipInfo

from annotations.errors import UserError

_UTF8_NAME, _UNICODE_PATH = 0x800, 0x7075
_WESTERN = "cp850"
# By the start of a language tag; the first match counts.
_CODE_PAGES = {
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh-tw|zh-hk|zh-mo|zh-hant",
    "gbk": "zh",
    "cp866": "ru|uk|be|bg",
    "cp852": "pl|cs|sk|hu|ro|hr|sl|sq",
    "cp857": "tr|az",
    "cp775": "lt|lv|et",
    "cp737": "el",
    "cp862": "he",
    "cp720": "ar|fa",
    "cp874": "th",
    _WESTERN: "",
}
_SCRIPT_OF = dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"), "CJK")


def member_names(members: Sequence[ZipInfo], container: str, language: str = "") -> list[str]:
    """`language` is the user's, as in Accept-Language. Raises UserError if a folder's name is in doubt."""
    names = [_stated_name(member) for member in members]
    unstated = [name for name in names if isinstance(name, bytes)]
    page = _code_page(unstated, container, language) if unstated else ""
    return [name if isinstance(name, str) else name.decode(page, "replace") for name in names]


def _stated_name(member: ZipInfo) -> str | bytes:
    """Its bytes, if nothing says what they mean. macOS and Linux write UTF-8 without saying so."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    raw = member.orig_filename.encode("cp437").partition(b"\0")[0]
    for candidate in (*_unicode_paths(member.extra, raw), raw):
        with suppress(UnicodeError):
            return candidate.decode()
    return raw


def _unicode_paths(extra: bytes, raw: bytes) -> Iterator[bytes]:
    """WinRAR and WinZip repeat the name in UTF-8, after a checksum of the other."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BL", 1, zlib.crc32(raw)):
            yield field[5:]


def _code_page(names: Sequence[bytes], container: str, language: str) -> str:
    """The user's own or the Western one, if the folders read as words in it; else the only one that does."""
    own = next(page for page, tags in _CODE_PAGES.items() if re.match(tags, language.lower()))
    readings: dict[frozenset[str], str] = {}
    for page in (own, _WESTERN, *_CODE_PAGES):
        with suppress(UnicodeError):
            folders = frozenset(re.sub(r"[^/\\]*$", "", name.decode(page)) for name in names)
            if all(map(_is_writing, folders)):
                if page in (own, _WESTERN):
                    return page
                readings[folders] = page
    if len(readings) != 1:
        raise UserError(
            f"The names in {container} are in a Windows code page that the zip doesn't state. "
            "Unzip it where it was made and drop the folder, or zip it again with UTF-8 names."
        )
    return readings.popitem()[1]


def _is_writing(text: str) -> bool:
    """The wrong code page gives symbols, words in two alphabets, and garbled Latin."""
    if any(not sign.isascii() and unicodedata.category(sign)[0] in "SCN" for sign in text):
        return False
    for word in re.findall(r"[^\W\d_]+", text):
        scripts = {_SCRIPT_OF.get(script, script) for script in map(_script, word)}
        if len(scripts) > 1 and scripts not in ({"LATIN", "CJK"}, {"LATIN", "HANGUL"}):
            return False
        if "HALFWIDTH" in scripts or (scripts == {"LATIN"} and _is_garbled(word)):
            return False
    return True


def _is_garbled(word: str) -> bool:
    """All accents, or capitals where no name has them, as in ÄRôc."""
    cases = "".join("A" if letter.isupper() else "a" for letter in word)
    return not word.isascii() and ("AAa" in cases or not re.search("[A-Za-z]", word))


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]
