"""Recognising files, zips, and what other tools really write."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.errors import UserError
from annotations.formats.source import AmbiguousError
from annotations.formats.table import FORMATS
from tests.support.documents import TWO_WAY, document_of, read, reading_of, written
from tests.support.zips import zipped

SLOTS = {"Zoë": [(25, 50)], "Ben": [(0, 10), (30, 60)]}
DOCUMENT = document_of(SLOTS)
TEXTS = [name for name in TWO_WAY if name not in ("cfiv", "xlsx")]
TABLE = "start,end\n00:00:01:00,00:00:02:20\n"


@pytest.mark.parametrize("format", TEXTS)
def test_a_file_is_known_by_its_content_however_windows_saved_it(format):
    text = written(format, DOCUMENT).decode("utf-8-sig").replace("\r\n", "\n").replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert read("download.txt", f"\r\n{text}\r\n".encode(encoding)) == SLOTS


@pytest.mark.parametrize("top", ["", "vct2/", "Downloads/vct2/"])
def test_a_zip_may_have_clutter_and_a_top_folder(top):
    files = {
        f"{top}time_slot/0.csv": TABLE,
        f"__MACOSX/{top}time_slot/._0.csv": b"\0\5",
        f"{top}face/0_a.png": b"\0",
        f"{top}characters.json": '{"0": "Ada"}',
    }
    assert read("vct2.zip", zipped(files)) == {"Ada": [(25, 55)]}


def test_a_zip_may_hold_one_file_of_any_format():
    assert read("export.zip", zipped({"a/film.eaf": written("eaf", DOCUMENT), "a/.DS_Store": ""})) == SLOTS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"../0.csv": TABLE}), "a path that leads out"),
        ("a.zip", lambda: zipped({"0.csv": bytes(70 * 2**20)}), "over the limit of 64 MiB"),
        ("a.zip", zipped({"0.csv": TABLE})[:-30], "damaged or truncated"),
        ("a.zip", zipped({"a/0.csv": TABLE, "b/0.csv": TABLE}), "both for character 0"),
        ("a.zip", zipped({"a.eaf": "", "b.eaf": ""}), "one file at a time"),
        ("a.ods", zipped({"content.xml": ""}), r"Save it as \.xlsx or CSV"),
        ("a.xlsx", zipped({"xl/workbook.xml": "<"}), r"a\.xlsx"),
        ("a.json", '{"colours": []}', "not in a format that can be imported"),
        ("a.json", written("json", DOCUMENT)[:-9], "not valid JSON"),
        ("a.json", b"// Notes\n" + written("via3", DOCUMENT), "not valid JSON"),
        ("a.json", written("via3", DOCUMENT).replace(b"0.4", b"null"), "segment 1_00000001: null is not a"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.json", written("json", DOCUMENT).replace(b"5000", b"99"), "a video with 99 frames"),
        ("a.json", written("json", DOCUMENT).replace(b'"version": 1', b'"version": 2'), "Update ViCTer"),
        ("a.json", written("activitynet", DOCUMENT), "not in a format that can be imported"),
        ("a.eaf", written("eaf", DOCUMENT)[:-40], "not valid XML"),
        ("a.eaf", '<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>', "declares a document type"),
        ("a.vtt", "WEBVTT\n\n00:01,000 --> 00:02,000\n<v Ada>Hi", "line 3"),
        ("a.vtt", "WEBVTT\n\n00:03.000 --> 00:02.000\n<v Ada>Hi", "cue 1: the end, 2 s, is before"),
        ("a.rttm", "SPEAKER a 1 0 1 <NA> <NA> Ada King <NA>", "line 1: a name can't hold a space"),
        ("a.rttm", "SPEAKER a 1 900 1 <NA> <NA> Ada <NA> <NA>", "line 1: 901 s is past the end"),
        ("a.csv", "".join(f"P{n},1,2\n" for n in range(1001)), "limit of 1,000 characters"),
        ("a.csv", "", "is empty"),
        ("a.mp4", b"\0\0\0\x18ftypisom", "is not a text table"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_faulty_file_is_refused_with_the_cause(name, content, cause):
    with pytest.raises(UserError, match=cause):
        read(name, content() if callable(content) else content)


def places_in(value):
    """Each container with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("format", [name for name in TWO_WAY if FORMATS[name].suffix == ".json"])
@settings(max_examples=150)
@given(
    data=st.data(),
    stray=st.sampled_from([None, True, -1, 1.5, 10**400, float("nan"), "", "x", "\ud800", [], [[]], {}]),
)
def test_a_stray_value_anywhere_is_refused_or_leaves_a_sound_timeline(format, data, stray):
    content = json.loads(written(format, DOCUMENT))
    places = list(places_in(content))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = stray
    try:
        document = reading_of("a.json", json.dumps(content)).document()
    except UserError as error:
        str(error).encode()
    else:
        assert all(0 <= start < end <= 5000 for lane in document.lanes for start, end in lane.slots)
        written("json", document)


def region(name, *ranges):
    value = {"timelinelabels": [name], "ranges": [{"start": start, "end": end} for start, end in ranges]}
    return {"type": "timelinelabels", "value": value}


def test_label_studio_is_asked_for_its_rate_and_for_whose_annotation():
    unfinished = {"type": "timelinelabels", "value": {"timelinelabels": ["Cy"]}}
    annotations = [
        {"id": 7, "completed_by": 1, "result": [region("Ada", (25, 48)), unfinished]},
        {"id": 8, "completed_by": 2, "result": [region("Ben", (1, 1))]},
    ]
    export = json.dumps([{"id": 1, "data": {"video": "/data/upload/a.mp4"}, "annotations": annotations}])
    with pytest.raises(AmbiguousError, match="Annotation 8, by 2"):
        read("a.json", export)
    with pytest.raises(AmbiguousError, match=r"rate=25 \(This video's 25 fps\) or rate=24"):
        read("a.json", export, annotation="1")
    with pytest.raises(UserError, match="'0' is not a frame rate"):
        read("a.json", export, annotation="1", rate="0")
    reading = reading_of("a.json", export, annotation="1", rate="24")
    assert [(lane.name, lane.slots) for lane in reading.document().lanes] == [("Ada", [(25, 50)])]
    assert "Timeline regions with no range or no label (1)" in reading.skipped


def test_label_studios_short_export_is_read():
    entry = {"id": 1, "video": "a.mp4", "annotation_id": 7, "videoLabels": [region("Ada", (1, 25))["value"]]}
    assert read("a.json", json.dumps([entry]), rate="25") == {"Ada": [(0, 25)]}
    assert read("a.json", json.dumps([entry]), rate="0.04") == {"Ada": [(0, 25)]}


@pytest.mark.parametrize(
    ("origins", "parent", "made_by"),
    [
        (["manual"], None, None),
        (["prediction", "prediction"], 3, "model"),
        (["prediction", "manual"], None, "corrected"),
        (["prediction-changed"], None, "corrected"),
        (["manual"], 3, "corrected"),
    ],
)
def test_a_label_studio_annotation_that_began_as_a_prediction_says_so(origins, parent, made_by):
    result = [region("Ada", (1, 25)) | {"origin": origin} for origin in origins]
    export = json.dumps([{"annotations": [{"result": result, "parent_prediction": parent}]}])
    document = reading_of("a.json", export, rate="25").document()
    assert (document.made_by, document.from_prediction) == (made_by, made_by is not None)


def test_elans_clock_may_start_late_and_its_values_become_notes():
    eaf = written("eaf", document_of({"Ada": [(0, 25, "waves")]}))
    late = eaf.replace(b"<MEDIA_DESCRIPTOR ", b'<MEDIA_DESCRIPTOR TIME_ORIGIN="2000" ')
    [lane] = reading_of("a.eaf", late).document().lanes
    assert [each[:3] for each in lane.appearances] == [(50, 75, "waves")]


def test_a_cue_counts_for_each_of_its_voices():
    cue = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v.loud Ada &amp; Co>Hi</v>\n<v Ben>Hello"
    assert read("a.vtt", cue) == {"Ada & Co": [(25, 50)], "Ben": [(25, 50)]}
