import numpy as np

from annotations.formats import cfiv
from annotations.media.decode import read_frame
from annotations.media.probe import probe
from tracking.sample.film import render_sample


def test_the_sample_is_a_labelled_cfiv_folder(sample_folder):
    parts = cfiv.find_parts(sample_folder)
    clock = probe(parts.video).clock
    assert (clock.frames, clock.duration) == (576, 24)
    assert cfiv.read_names((sample_folder / cfiv.NAMES_FILE).read_bytes()) == {0: "Admiral", 1: "Astronaut"}
    assert [len(pictures) for pictures in cfiv.face_files(parts.faces).values()] == [2, 2]
    assert [len(slots) for slots in cfiv.read_time_slot_folder(parts.time_slots, clock).values()] == [3, 3]


def test_the_astronauts_slots_follow_her_suit_in_and_out_at_the_sides(sample_folder):
    video = probe(sample_folder / "sample.mp4")
    slots = cfiv.read_time_slot_folder(sample_folder, video.clock)[1]

    def orange_in_column(index, column):
        red, green, blue = read_frame(video, index).rgb()[150:380, column].T.astype(int)
        return ((red > 110) & (red > 1.6 * green) & (red > 2 * blue)).sum() > 5

    # Her arm comes in a few frames before her torso.
    assert [orange_in_column(slots[1].start + step, -2) for step in (-4, 0)] == [False, True]
    assert [orange_in_column(slots[2].end + step, 1) for step in (-2, 0)] == [True, False]


def test_the_admirals_slots_start_and_end_at_cuts(sample_folder):
    video = probe(sample_folder / "sample.mp4")
    slots = cfiv.read_time_slot_folder(sample_folder, video.clock)[0]
    for edge in {edge for slot in slots for edge in slot} - {video.clock.frames}:
        before, after = (read_frame(video, index).rgb(96).astype(int) for index in (edge - 1, edge))
        assert np.abs(after - before).mean() > 20


def test_rendering_again_gives_the_same_bytes(sample_folder, tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    render_sample(tmp_path)
    assert contents(tmp_path) == contents(sample_folder)
