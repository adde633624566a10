import pytest

from annotations.jobs.time_left import TimeLeft


@pytest.mark.parametrize(
    ("reports", "seconds"),
    [
        pytest.param([(0, 0.1)], None, id="one report"),
        pytest.param([(0, 0.1), (5, 0.1)], None, id="no progress"),
        pytest.param([(0, 0.1), (2, 0.2), (4, 0.3)], 14, id="a steady pace"),
        pytest.param([(0, 0), (60, 0.1), (62, 0.2)], 16, id="loading does not count"),
        pytest.param([(0, 0.1), (1, 0.5), (100, 0.6), (110, 0.7)], 30, id="the recent pace counts"),
        pytest.param([(0, 0.5), (9, 0.9), (10, 0.1), (12, 0.2)], 16, id="after a download"),
    ],
)
def test_time_left_follows_the_pace(reports, seconds):
    time_left = TimeLeft()
    assert [time_left.estimate(*report) for report in reports][-1] == pytest.approx(seconds)
