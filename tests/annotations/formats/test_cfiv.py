import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotations.errors import UserError
from annotations.formats import cfiv
from annotations.timeline.clock import FrameClock
from annotations.timeline.slots import Slot, merge
from tests.support.slots import slot_lists, steady_clock

CLOCK = steady_clock(frames=100, rate=25)
RATES = [10, 24000 / 1001, 30000 / 1001, 60, 120, 240]
clocks = st.sampled_from(RATES).map(lambda rate: steady_clock(60, rate)) | st.lists(
    st.floats(0.001, 2), min_size=60, max_size=60
).map(lambda steps: FrameClock(np.cumsum([0, *steps])))


def make(folder, *paths):
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("start,end\n1,2\n")
    return folder


def test_times_are_written_in_hundredths():
    files = cfiv.time_slot_files({0: [Slot(13, 91_551)], 1: []}, steady_clock(100_000, 25))
    assert files == {
        "time_slot/0.csv": b"start,end\n00:00:00:52,01:01:02:04\n",
        "time_slot/1.csv": b"start,end\n",
    }


@given(clocks, st.dictionaries(st.integers(0, 20), slot_lists(), min_size=1))
def test_writing_then_reading_gives_the_same_frames(clock, slots):
    read = cfiv.read_time_slots(cfiv.time_slot_files(slots, clock), clock)
    assert read == {character: merge(own) for character, own in slots.items()}


@pytest.mark.parametrize("rate", RATES)
def test_one_frame_touching_and_last_frame_slots_survive(rate):
    clock = steady_clock(600, rate)
    slots = {0: [Slot(n, n + 1) for n in range(1, 600, 2)], 1: [Slot(0, 7), Slot(7, 9)]}
    files = cfiv.time_slot_files(slots, clock)
    assert cfiv.read_time_slots(files, clock) == {0: slots[0], 1: [Slot(0, 9)]}
    assert ("time_slot/frames.json" in files) == (rate > 100)


def test_an_edited_table_overrules_the_exact_frames_beside_it():
    clock = steady_clock(600, 240)
    files = cfiv.time_slot_files({0: [Slot(1, 2)]}, clock) | {"time_slot/0.csv": b"1,2"}
    assert cfiv.read_time_slots(files, clock) == {0: [Slot(240, 480)]}


def test_names_travel_intact_and_never_become_paths():
    names = {0: 'O\'Neil, "Jr" <&>', 1: "=1+1", 2: "../x", 3: "Zoë 李 👀"}
    files = cfiv.time_slot_files({key: [] for key in names}, CLOCK, names)
    assert cfiv.read_names(files.pop("characters.json")) == names
    assert list(files) == [f"time_slot/{key}.csv" for key in names]


@pytest.mark.parametrize("data", [b"{", b"\xff\xff\xff", b"[]", b'{"a": "b"}', b'{"0": 1}', b'{"0": " "}'])
def test_a_faulty_names_file_is_refused(data):
    with pytest.raises(UserError, match=r"^characters\.json "):
        cfiv.read_names(data)


def test_tables_are_found_in_the_folder_or_below_it_among_stray_files(tmp_path):
    make(tmp_path / "Time_Slot", "10.csv", "2.CSV", "._2.csv", ".DS_Store", "~$2.csv", "notes.txt")
    for folder in (tmp_path, tmp_path / "Time_Slot"):
        assert list(cfiv.read_time_slot_folder(folder, CLOCK).items()) == [(2, [(25, 50)]), (10, [(25, 50)])]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["0.csv", "0 (1).csv"], r"0 \(1\)\.csv isn't named by a character's number"),
        (["1.csv", "01.csv"], "are both for character 1"),
        (["notes.txt"], "holds no slot tables"),
    ],
)
def test_a_folder_whose_tables_are_unclear_is_refused(tmp_path, names, message):
    with pytest.raises(UserError, match=message):
        cfiv.read_time_slot_folder(make(tmp_path, *names), CLOCK)


def test_face_pictures_are_grouped_by_number(tmp_path):
    make(tmp_path, "10_a.PNG", "2_b_c.heic", "2.jpg", ".DS_Store", "._2_b.png", "Thumbs.db")
    assert list(cfiv.face_files(tmp_path).items()) == [
        (2, [tmp_path / "2.jpg", tmp_path / "2_b_c.heic"]),
        (10, [tmp_path / "10_a.PNG"]),
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [("lead.png", "doesn't start with a character's number"), ("a.txt", "no face pictures")],
)
def test_a_face_folder_that_names_nobody_is_refused(tmp_path, name, message):
    with pytest.raises(UserError, match=message):
        cfiv.face_files(make(tmp_path, name))


def test_the_video_named_after_its_folder_comes_first(tmp_path):
    folder = make(tmp_path / "vct2", "vct2.MP4", "output.mp4", "face/0_a.png")
    assert cfiv.find_parts(folder) == (folder / "vct2.MP4", folder / "face", None)


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["face/0_a.png"], "holds no video"),
        (["a.mp4", "b.mkv"], "holds several videos: a.mp4, b.mkv"),
        (["a.mp4"], "has no face folder"),
        ([], "can't be read as a folder"),
    ],
)
def test_an_incomplete_folder_is_refused(tmp_path, paths, message):
    with pytest.raises(UserError, match=message):
        cfiv.find_parts(make(tmp_path / "clip", *paths))
