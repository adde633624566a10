"""Naming on scripted analyses: each shot lasts two seconds, and each person is a set of random vectors."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotations.timeline.slots import Slot
from tests.support.slots import steady_clock
from tracking.engine import arrays
from tracking.engine.context import questions
from tracking.engine.context.analysis.result import VECTORS, Analysis
from tracking.engine.context.answers import honour
from tracking.engine.context.naming import window
from tracking.engine.context.naming.namer import NOBODY, Constraints, Namer
from tracking.engine.context.naming.presence import slots_of
from tracking.engine.context.naming.weights import WEIGHTS
from tracking.engine.models.embedders import unit
from tracking.engine.models.table import Distances
from tracking.engine.references import References
from tracking.engine.types import Answer, PredictedSlot

SHOT, STEP = 48, 6


def look(person, part, view):
    """Cosines are about 0.85 for one person; for two, 0.1 between faces and 0.45 for the rest."""
    own, noise, common = (
        np.random.default_rng([VECTORS.index(part), *seed]).normal(size=128)
        for seed in ([ord(person)], [0, view], [1])
    )
    return unit(own + 0.5 * noise + (0.35 if part == "face" else 1) * common).astype(np.float32)


def analysed(script, frames=range(0, SHOT, STEP), narrow=False):
    """Shots are words. A capital letter shows its face, and a small one is the same person from behind."""
    sightings, tracks = [], []
    for shot, people in enumerate(script.split()):
        for place, letter in enumerate(people):
            left, shows, count = (0 if narrow else 0.1) + 0.4 * place, letter.isupper(), len(frames)
            sightings.append(
                {
                    "frame": shot * SHOT + np.array(frames),
                    "body": np.tile(np.float32([left, 0.1, left + (0.2 if narrow else 0.3), 1]), (count, 1)),
                    "face": np.tile(np.float32([left + 0.1, 0.1, left + 0.2, 0.3]) * shows, (count, 1)),
                    "body_score": np.full(count, 0.9, np.float32),
                    "face_score": np.full(count, 0.9 * shows, np.float32),
                }
            )
            row = {part: look(letter.upper(), part, len(tracks))[None] for part in VECTORS}
            row["face"] *= shows
            tracks.append({**row, "length": np.array([count]), "quality": np.float32([0.8 * shows])})
    end = len(script.split()) * SHOT
    cuts, samples = np.arange(SHOT, end, SHOT), np.arange(0, end, STEP)
    return Analysis(steady_clock(end, 24), cuts, samples, arrays.join(sightings), arrays.join(tracks))


def name(analysis, cast, constraints=None):
    faces = np.stack([look(person, "face", 10_000 + place) for place, person in enumerate(cast)])
    references = References(np.arange(len(cast)), faces, np.full(len(cast), 0.8, np.float32), Distances())
    return Namer(analysis, references)(constraints or Constraints(), WEIGHTS)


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


def test_naming_a_stranger_spreads_to_their_other_tracks():
    naming = name(analysed("A X AX X x A"), "AZ", Constraints(named={1: 1}))
    assert spelt(naming, "AZ") == "AZAZZZA"


@settings(max_examples=40)
@given(st.dictionaries(st.integers(0, 8), st.tuples(st.integers(0, 1), st.booleans())))
def test_answers_are_hard_constraints(answers):
    constraints = Constraints(
        {track: who for track, (who, is_them) in answers.items() if is_them},
        {(track, who) for track, (who, is_them) in answers.items() if not is_them},
    )
    naming = name(analysed("A B aB Ab X a b"), "AB", constraints)
    assert all((naming.names[track] == who) == is_them for track, (who, is_them) in answers.items())
    assert ((naming.chances >= 0) & (naming.chances <= 1)).all()


def test_questions_lie_inside_one_shot_and_begin_with_the_doubtful():
    analysis = analysed("A B A B xB A B")
    asked = questions.ask(analysis, name(analysis, "AB"), [7, 9], [])
    assert asked[0] == (7, Slot(192, 240))
    assert all(start // SHOT == (end - 1) // SHOT for _, (start, end) in asked)


@pytest.mark.parametrize(
    ("frames", "present", "expected"),
    [
        ((12, 18), False, [(10, 12), (18, 20)]),
        ((18, 40), False, [(10, 20)]),  # already true of most of the range
        ((18, 40), True, [(10, 18), (18, 40)]),
        ((9, 21), True, [(10, 20)]),
    ],
)
def test_slots_change_only_where_they_go_against_an_answer(frames, present, expected):
    slots = honour([PredictedSlot(10, 20, 0.9, "face")], [Answer(0, Slot(*frames), present)])
    assert [slot[:2] for slot in slots] == expected
