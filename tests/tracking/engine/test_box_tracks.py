import numpy as np

from tracking.engine.box_tracks import BoxTracks

HERE, THERE = [0, 0, 20, 20], [60, 0, 80, 20]


def tracks(*rows):
    names = ("track", "frame", "character", "face")
    return BoxTracks.of(dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True)), 4, 100)


def test_a_track_ends_at_a_gap_a_leap_or_a_new_name():
    found = tracks((5, 4, 0, HERE), (5, 0, 0, HERE), (5, 12, 0, HERE), (5, 16, 0, THERE), (5, 20, 1, THERE))
    assert (found.track.tolist(), found.frame.tolist()) == ([0, 0, 1, 2, 3], [0, 4, 12, 16, 20])
    assert found.face[0].tolist() == np.float32([0, 0, 0.2, 0.2]).tolist()
    assert np.isnan(found.body).all()


def test_a_range_comes_with_the_rows_on_either_side_of_it():
    found = tracks(*((0, frame, 0, HERE) for frame in (0, 4, 8, 12)), (1, 20, 0, HERE))
    asked = [(5, 7), (4, 9), (13, 20), (13, 21)]
    assert [found.between(*frames).frame.tolist() for frames in asked] == [[4, 8], [4, 8], [], [20]]
