"""Grouping on scripted analyses: shots are words, and a small letter is a person seen from behind."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.scripts import analysed
from tracking.engine.context.naming import window
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.discovery.people import find_people
from tracking.engine.models.table import Distances


def grouped(script, analysis=None):
    """Each group's faces, and its seconds."""
    letters = script.replace(" ", "")
    people = find_people(analysis or analysed(script), WEIGHTS, Distances())
    return [("".join(letters[track] for track in each.tracks), round(each.seconds.sum())) for each in people]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("A B AB B C B", [("BBBB", 8), ("AA", 4), ("C", 2)]),
        ("A aB aB A B", [("AA", 8), ("BBB", 6)]),
        ("A", [("A", 2)]),
        ("a ab", []),
    ],
)
def test_people_come_longest_on_screen_first_and_time_without_a_face_counts(script, expected):
    assert grouped(script) == expected


def test_twins_who_are_on_screen_together_are_two_people():
    assert grouped("AA") == [("A", 2), ("A", 2)]


def test_a_person_is_known_again_by_face_far_away_and_in_other_clothes(monkeypatch):
    monkeypatch.setattr(window, "MOST_TRACKS", 6)
    script = "A B AB A B C A C AC C"
    analysis = analysed(script)
    for part in ("figure", "torso", "body"):
        analysis.tracks[part][6:] = np.roll(analysis.tracks[part][6:], 7, 1)
    assert grouped(script, analysis) == [("AAAAA", 10), ("CCCC", 8), ("BBB", 6)]


@settings(max_examples=25)
@given(st.lists(st.text("ABCDab", min_size=1, max_size=2), min_size=1, max_size=12).map(" ".join))
def test_every_face_is_in_exactly_one_group(script):
    people = find_people(analysed(script), WEIGHTS, Distances())
    shown = [track for track, letter in enumerate(script.replace(" ", "")) if letter.isupper()]
    assert sorted(track for person in people for track in person.tracks) == shown
