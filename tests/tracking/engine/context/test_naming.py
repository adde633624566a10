"""Naming on scripted analyses."""

import pytest

from tests.support.namer import Namer
from tests.support.scripts import analysed, pictures_of
from tracking.engine.box_tracks import NOBODY
from tracking.engine.context.naming import window
from tracking.engine.context.naming.presence import slots_of
from tracking.engine.context.naming.weights import WEIGHTS


def name(analysis, cast):
    return Namer(analysis, pictures_of(cast))(WEIGHTS)


def spelt(naming, cast):
    return "".join("." if place == NOBODY else cast[place] for place in naming.names)


@pytest.mark.parametrize(
    ("script", "cast", "expected"),
    [
        ("A", "A", "A"),
        ("A A A A A A", "A", "AAAAAA"),
        ("A B aB Ab a b", "AB", "ABABABAB"),  # backs of heads go by their clothes
        ("A X AX X x A", "A", "A.A...A"),  # an unlabelled lead
        ("A B X A B", "AB", "AB.AB"),  # a passing stranger
        ("A X AX A", "AZ", "A.A.A"),  # an absent character
        ("X Y XY", "AB", "...."),
    ],
)
def test_who_is_named(script, cast, expected):
    assert spelt(name(analysed(script), cast), cast) == expected


def test_a_long_film_is_named_window_by_window(monkeypatch):
    monkeypatch.setattr(window, "MOST_TRACKS", 12)
    script = "A B aB X Ab " * 4 + "X Y XY " * 4 + "B b A " * 4
    expected = script.replace(" ", "").upper().replace("X", ".").replace("Y", ".")
    assert spelt(name(analysed(script), "AB"), "AB") == expected


def test_slots_record_their_evidence():
    analysis = analysed("A B a")
    slots = slots_of(analysis, name(analysis, "AB"), 0, WEIGHTS)
    assert [(slot.start, slot.end, slot.evidence) for slot in slots] == [
        (0, 48, "face"),
        (96, 144, "appearance"),
    ]
    assert 1 >= slots[0].confidence > slots[1].confidence > 0.5


@pytest.mark.parametrize(("narrow", "expected"), [(False, (0, 48)), (True, (15, 33))], ids=["middle", "side"])
def test_a_slot_reaches_the_cuts_unless_its_person_may_have_left(narrow, expected):
    analysis = analysed("A", frames=[18, 30], narrow=narrow)
    assert [slot[:2] for slot in slots_of(analysis, name(analysis, "A"), 0, WEIGHTS)] == [expected]
