"""What a dataset adds to CFIV's folders, in files that the authors' code passes over."""

import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from annotations.errors import UserError

CARD_FILE = "README.md"
CHECKSUMS_FILE = "SHA256SUMS"
SPLITS_FILE = "splits.json"
# In each video's folder.
ABOUT_FILE = "about.json"
TEST, UNSEEN = "test", "unseen"
TEST_PLACES_FILE = "test_set.json"
# What `victer track` writes beside its tables.
RUN_FILE = "run.json"

_LONGEST_TEXT = 2000
_SYNONYMS = {
    "training": "train",
    "val": "validation",
    "valid": "validation",
    "dev": "validation",
    "human": "person",
}


class About(NamedTuple):
    """What a folder says of its video. Empty where it says nothing."""

    name: str = ""
    source: str = ""
    licence: str = ""
    sha256: str = ""
    split: str = ""
    labels: str = ""
    """Who made the time slots: person, model, corrected or unstated."""
    from_prediction: bool = False
    """They began as a run's result, so they are no independent test of another run."""


def json_bytes(content: object) -> bytes:
    return (json.dumps(content, ensure_ascii=False, indent=2) + "\n").encode()


def read_about(data: bytes, has_run_file: bool) -> About:
    """Other datasets have files of this name too, so a value of another type is passed over."""
    stated = _object_in(data, ABOUT_FILE)
    name, source, licence, sha256, split, labels = (_text(stated.get(field)) for field in About._fields[:-1])
    sha256 = sha256.lower() if re.fullmatch("[0-9a-fA-F]{64}", sha256) else ""
    labels = "model" if has_run_file else _keyword(labels)
    from_prediction = has_run_file or stated.get("from_prediction") is True
    return About(name, source, licence, sha256, _keyword(split), labels, from_prediction)


def read_test_places(data: bytes) -> dict[str, tuple[int, list[float]]]:
    """The frame and box that each test picture was cut from, by its path."""
    places = {}
    for path, place in _object_in(data, TEST_PLACES_FILE).items():
        match place:
            case {"frame": int(frame), "box": [_, _, _, _] as box} if all(map(_in_range, (frame, *box))):
                places[path] = frame, list(map(float, box))
    return places


def _in_range(number: object) -> bool:
    return isinstance(number, int | float) and 0 <= number < 2**31


def _object_in(data: bytes, name: str) -> Mapping[str, Any]:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name} is not valid JSON: {error}.") from error
    return content if isinstance(content, dict) else {}


def _keyword(text: str) -> str:
    word = re.sub(r"([- ]labell?ed)?\.?$", "", unicodedata.normalize("NFKC", text).casefold())
    return _SYNONYMS.get(word, word)


def _text(value: object) -> str:
    return (
        re.sub("[\0-\x1f\ud800-\udfff]", " ", value).strip()[:_LONGEST_TEXT] if isinstance(value, str) else ""
    )
