"""What is written, as other programs' own libraries read it."""

import io
import json
import zipfile

import numpy as np
import opentimelineio as otio
import pytest
import webvtt
from pympi import Elan

from annotations.errors import UserError
from annotations.formats.document import Appearance, Document, Lane
from annotations.formats.table import FORMATS
from annotations.formats.writing import write
from tests.support.documents import AWKWARD_NAMES, VIDEO, document_of, video_of, written
from tests.support.slots import steady_clock
from tracking.engine.box_tracks import BoxTracks

NAME = AWKWARD_NAMES[0]
DOCUMENT = document_of({NAME: [(0, 1), (25, 50)], "Ben": []})


def test_elan_has_a_tier_for_each_character_and_no_other(tmp_path):
    (tmp_path / "a.eaf").write_bytes(written("eaf", DOCUMENT))
    eaf = Elan.Eaf(str(tmp_path / "a.eaf"))
    assert list(eaf.get_tier_names()) == [NAME, "Ben"]
    assert eaf.get_annotation_data_for_tier(NAME) == [(0, 40, NAME), (1000, 2000, NAME)]
    assert eaf.media_descriptors[0]["RELATIVE_MEDIA_URL"] == "./Zoë 李 👀.mp4"
    assert eaf.media_descriptors[0]["MIME_TYPE"] == "video/mp4"
    assert eaf.adocument["DATE"].endswith("+00:00")
    assert dict(eaf.properties) == {"lastUsedAnnotationId": max(eaf.annotations).removeprefix("a")}


def test_captions_are_strict_webvtt():
    cues = webvtt.from_string(written("webvtt", DOCUMENT).decode(), strict=True).captions
    assert [(cue.start, cue.end) for cue in cues][1:] == [("00:00:01.000", "00:00:02.000")]
    assert cues[0].raw_text.startswith('<v O\'Neil, "Jr" &lt;&amp;&gt;>')


def test_label_studios_frames_count_from_one_and_include_their_end():
    [task] = json.loads(written("labelstudio", DOCUMENT))
    ranges = [each["value"]["ranges"] for each in task["annotations"][0]["result"]]
    assert ranges == [[{"start": 1, "end": 1}], [{"start": 26, "end": 50}]]
    assert 'frameRate="25.0"' in task["meta"]["label_config"]
    # It would take a rate under 1 for a frame's length.
    [slides] = json.loads(
        written("labelstudio", document_of({NAME: [(1, 2)]}, video_of(steady_clock(9, 0.5))))
    )
    assert slides["data"]["frameRate"] == 1


def test_rttm_has_an_onset_a_duration_and_no_spaces_in_names():
    last = written("rttm", DOCUMENT).decode().splitlines()[-1]
    assert last == 'SPEAKER Zoë_李_👀 1 1 1 <NA> <NA> O\'Neil,_"Jr"_<&> <NA> <NA>'


def test_activitynet_has_its_three_parts():
    content = json.loads(written("activitynet", DOCUMENT))
    assert content.keys() == {"version", "taxonomy", "database"}
    assert content["database"]["Zoë 李 👀"]["annotations"][1] == {"segment": [1, 2], "label": NAME}


@pytest.mark.parametrize(("format", "adapter"), [("otio", "otio_json"), ("edl", "cmx_3600")])
@pytest.mark.parametrize("rate", [24000 / 1001, 25, 30000 / 1001, 60])
def test_a_cut_lays_the_exact_frames_end_to_end(format, adapter, rate):
    slots = [(0, 1), (1799, 1801), (17_982, 20_000)]
    text = written(format, document_of({NAME: slots}, video_of(steady_clock(20_000, rate)))).decode()
    timeline = otio.adapters.read_from_string(text, adapter, **({"rate": rate} if format == "edl" else {}))
    clips = list(timeline.find_clips())
    ranges = [(clip.source_range.start_time, clip.source_range.end_time_exclusive()) for clip in clips]
    assert [(start.value, end.value) for start, end in ranges] == slots
    assert [clip.range_in_parent().start_time.value for clip in clips] == [0, 1, 3]
    if format == "edl":
        assert ("FCM: DROP FRAME" in text) == ("00:10:00;00" in text) == (rate == 30000 / 1001)
    else:
        assert {clip.name for clip in clips} == {NAME}
        assert all(clip.media_reference.target_url.startswith("Zo%C3%AB") for clip in clips)


def test_the_shot_list_covers_the_video():
    assert written("shots", document_of({}, cuts=[25])).split() == [
        b"shot,start_frame,end_frame,start,end",
        b"1,0,25,0,1",
        b"2,25,5000,1,200",
    ]
    with pytest.raises(UserError, match="have not been found yet"):
        written("shots", DOCUMENT)


def test_mot_counts_from_one_and_fills_the_frames_between_looks():
    body = np.float32([[0, 0, 0.5, 0.5], [0.5, 0, 1, 0.5]])
    boxes = BoxTracks(
        track=np.array([0, 0]),
        frame=np.array([0, 4]),
        character=np.array([7, 7]),
        face=body * np.nan,
        body=body,
    )
    lanes = [Lane("Ben", [], 3), Lane(NAME, [Appearance(0, 2)], 7)]
    archive = zipfile.ZipFile(io.BytesIO(written("mot", Document(VIDEO, lanes, boxes=boxes))))
    assert archive.read("gt.txt").split() == [
        b"1,2,1.00,1.00,320.00,180.00,1,1,1",
        b"2,2,81.00,1.00,320.00,180.00,1,1,1",
    ]
    assert archive.read("labels.txt").decode().splitlines() == ["Ben", NAME]
    assert b"seqLength=5000" in archive.read("seqinfo.ini").split()


@pytest.mark.parametrize("format", FORMATS)
def test_no_name_becomes_a_path(format):
    video = VIDEO._replace(name="../../x.mp4")
    files = write(FORMATS[format], document_of({"../x": [(0, 1)]}, video, cuts=[], boxes=BoxTracks()))
    assert not any(".." in path.split("/") or path.startswith("/") for path in files)
