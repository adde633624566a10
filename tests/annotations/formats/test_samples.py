"""Real files from other tools give the slots that are known to be in them."""

import pytest

from annotations.errors import UserError
from annotations.formats.source import AmbiguousError
from annotations.media.probe import probe
from tests.support.documents import TWO_WAY, VIDEO, document_of, read_back, reading_of, slots_of, video_of
from tests.support.slots import steady_clock


@pytest.fixture
def sample(shared):
    def read(path, video=VIDEO, /, **answers):
        reading = reading_of(path, (shared / "samples" / path).read_bytes(), video, **answers)
        return slots_of(reading.document()), dict(reading.source.found), reading.skipped

    return read


def test_an_elan_file_gives_its_top_level_tiers(sample):
    slots, found, skipped = sample("eaf/speach_test.eaf", video_of(steady_clock(60_000, 1000)))
    assert (list(found), sum(found.values())) == (["Person1 (Utterance)", "marker"], 11)
    assert slots["Person1 (Utterance)"][0] == (1040, 2330)
    assert skipped == ["Child tiers, which describe another tier's segments (3)"]


def test_an_elan_segment_shorter_than_a_frame_is_kept(sample):
    _, found, skipped = sample("eaf/phonfieldwork_test.eaf", video_of(steady_clock(7500, 25)))
    assert (len(found), sum(found.values()), skipped) == (3, 14, [])


def test_label_studio_counts_at_the_rate_in_its_config_not_the_videos(sample):
    slots, *_ = sample("labelstudio/timelinelabels_webhook.json", video_of(steady_clock(100, 100)))
    assert slots == {"Car": [(0, 40)], "croquet_ball": [(16, 60)]}


def test_label_studio_boxes_are_said_to_be_no_timeline(sample):
    with pytest.raises(UserError, match=r"holds no timeline.*Box tracks.*\(7\)"):
        sample("labelstudio/videorectangle_predictions.json")


def test_a_via_project_asks_which_video_unless_a_name_settles_it(sample):
    path = "via3/via_demo_derived.json"
    with pytest.raises(AmbiguousError, match="2 videos"):
        sample(path)
    slots, found, skipped = sample(path, VIDEO._replace(name="Alioli Wikimedia Wardtmar.webm"))
    assert (sum(found.values()), slots["2. pour liquid"]) == (5, [(225, 500), (600, 650)])
    assert "Shapes on a still frame, which are not segments (5)" in skipped
    assert sum(sample(path, video="2")[1].values()) == 3


@pytest.mark.parametrize(
    ("name", "cues"),
    [
        ("voices_overlap", {"Roger Bingham": 11, "Neil deGrasse Tyson": 2}),
        ("notes_ids", {"No voice": 3}),
        ("bom", {"No voice": 4}),
    ],
)
def test_captions_go_by_voice(sample, name, cues):
    assert sample(f"webvtt/{name}.vtt")[1] == cues


def test_overlapping_cues_of_one_voice_are_merged(sample):
    slots, *_ = sample("webvtt/voices_overlap.vtt", video_of(steady_clock(400, 10)))
    assert slots == {
        "Roger Bingham": [(110, 260), (270, 315), (320, 380)],
        "Neil deGrasse Tyson": [(305, 335)],
    }


@pytest.mark.parametrize("format", TWO_WAY)
def test_every_frame_of_a_real_variable_rate_video_survives(shared, format):
    video = video_of(probe(shared / "samples/videos/vfr.mp4").clock)
    slots = {name: [(n, n + 1) for n in range(first, 160, 2)] for first, name in enumerate(("Even", "Odd"))}
    assert slots_of(read_back(format, document_of(slots, video))) == slots
